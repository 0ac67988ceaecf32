import { standIn, stop, toPlainText, type SkillDraft, type Say, type Step } from './template';

// The pieces that templates and snippets are both made of.

export const FIRST_VERSION = '0.1.0';

/** One line that every host's YAML reader takes for text. skills-ref ends the front matter at any `---`. */
function yamlText(text: string): string {
  const plain = toPlainText(text);
  const isSafe = /^\p{L}[^:#]*$/u.test(plain) && !/^(true|false|null|yes|no|on|off|y|n)$|---/i.test(plain);
  return isSafe ? text : JSON.stringify(text).replaceAll('---', '-\\u002d-');
}

function indented(text: string, spaces: number): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(spaces));
}

function identity({ name, description }: SkillDraft): string {
  return `name: ${yamlText(name)}\ndescription: ${yamlText(description)}`;
}

export interface TemplateParameter {
  name: string;
  type: string;
  description: string;
  /** Makes it optional. */
  default?: string;
}

export function parameter({ name, type, description, default: fallback }: TemplateParameter): string {
  return `${stop(name)}:
  type: ${stop(type)}
  description: ${stop(description)}
  ${fallback === undefined ? 'required: true' : `default: ${fallback}`}
`;
}

interface Manifest {
  /** Lines of YAML. */
  settings: string[];
  parameters: TemplateParameter[];
  returns: TemplateParameter[];
}

export function manifest(draft: SkillDraft, { settings, parameters, returns }: Manifest): string {
  const entries = (list: TemplateParameter[]): string => indented(list.map(parameter).join(''), 2);
  return `${identity(draft)}
version: ${FIRST_VERSION}
${settings.join('\n')}

parameters:
${entries(parameters)}
return:
${entries(returns)}`;
}

interface Instructions {
  question: string;
  steps: string[];
  output: string;
  cautions: string[];
}

export const questionsLabel = (say: Say): string => say('Typical requests:', '典型问法：');
export const nearMissesLabel = (say: Say): string => say('Not for:', '不适用于：');

/** The front matter has only what every host accepts. */
export function instructions(draft: SkillDraft, { question, steps, output, cautions }: Instructions): string {
  const { name, say } = draft;
  return `---
${identity(draft)}
---

# ${name}

## ${say('When to use', '何时使用')}

${questionsLabel(say)}

- ${stop(standIn('question', question))}

${nearMissesLabel(say)}

- ${stop(standIn('near-miss', nearMiss(say)))}

## ${say('Steps', '执行步骤')}

${steps.map((step, index) => `${index + 1}. ${stop(step)}`).join('\n')}

## ${say('Output', '输出格式')}

${stop(output)}

## ${say('Cautions', '注意事项')}

${cautions.map((caution) => `- ${stop(caution)}`).join('\n')}
`;
}

/** What Add Example and the example snippet put in place of a question. */
export function blankQuestion(say: Say): string {
  return stop(standIn('question', say('What would a user ask?', '用户会怎么问？')));
}

/** `rest` is the example's other keys, as lines of YAML. */
export function example(question: string, rest = '', step: Step = 'question'): string {
  return `- question: ${yamlText(stop(standIn(step, question)))}\n${indented(rest, 2)}`;
}

/** An example's `parameters`, and a `result` that succeeds with this `data`. Each is given as lines of YAML. */
export function successfulCall(parameters: string, data: string): string {
  const call = `parameters:
${indented(parameters, 2)}
result:
  success: true
  data:
${indented(data, 4)}`;
  return `${standIn('call', call)}\n`;
}

export function antiExample(say: Say, rest = ''): string {
  return example(nearMiss(say), `trigger: false\n${rest}`, 'near-miss');
}

const nearMiss = (say: Say): string => say('Tell me a joke about penguins.', '讲一个关于企鹅的笑话。');

export function examplesFile(say: Say, ...examples: string[]): string {
  const top = say(
    '# Each question tests that this skill is picked. With parameters and a result, it tests the code too.',
    '# 每个问题都用来测试本技能能否被选中；写上参数和结果，还会测试代码。',
  );
  const beforeAntiExample = say(
    '# A near miss: a question that sounds like this skill, but is not for it.',
    '# 容易混淆的问题：听起来像本技能，其实不该由它处理。',
  );
  return `${top}\n\n${examples.join('\n')}\n${beforeAntiExample}\n${antiExample(say)}`;
}

export function reportErrors(say: Say): string {
  return say(
    'If `success` is false, tell the user what `error` says. Do not guess a result.',
    '如果 `success` 为 false，把 `error` 的内容告诉用户，不要猜测结果。',
  );
}
