import { t } from '@vscode/l10n';
import {
  example,
  examplesFile,
  instructions,
  manifest,
  reportErrors,
  successfulCall,
  type TemplateParameter,
} from './parts';
import { standIn, stop, type SkillDraft, type Say, type Template, type TemplateFiles } from './template';

export const python: Template = {
  name: 'python',
  title: () => t('Python function'),
  detail: () => t('A manifest, and an entry.py that takes parameters and returns a result.'),
  files: (draft) => functionSkill(draft, 'entry.py', pythonEntry(draft.say)),
};

export const typescript: Template = {
  name: 'typescript',
  title: () => t('TypeScript function'),
  detail: () => t('A manifest, and an entry.ts that runs with no build step.'),
  files: (draft) => functionSkill(draft, 'entry.ts', typescriptEntry(draft.say)),
};

function functionSkill(draft: SkillDraft, entryFile: string, code: string): TemplateFiles {
  const { say } = draft;
  return {
    'SKILL.md': functionInstructions(draft, entryFile),
    'manifest.yaml': functionManifest(draft),
    [entryFile]: code,
    'examples/examples.yaml': examplesFile(say, functionExample(draft)),
  };
}

export function textParameter(say: Say): TemplateParameter {
  const description = standIn(
    'parameters',
    say('The text to work on, exactly as the user gave it.', '要处理的文本，与用户给出的完全一致。'),
  );
  return { name: 'text', type: 'string', description };
}

export function functionManifest(draft: SkillDraft): string {
  const { say } = draft;
  return manifest(draft, {
    settings: ['side_effects: false'],
    parameters: [textParameter(say)],
    returns: [
      {
        name: 'length',
        type: 'integer',
        description: standIn('return', say('How many characters it has.', '文本的字符数。')),
      },
    ],
  });
}

export function functionInstructions(draft: SkillDraft, entryFile?: string): string {
  const { say } = draft;
  const code = entryFile ? `[${entryFile}](${entryFile})` : say('the skill', '本技能');
  return instructions(draft, {
    question: questionFor(draft),
    steps: [
      standIn(
        'steps',
        say(
          "Take `text` from the user's message. Ask for it if it is missing.",
          '从用户的消息中取得 `text`，没有就先询问。',
        ),
      ),
      say(`Call ${code} with it.`, `用它调用 ${code}。`),
    ],
    output: say('Give the user `summary`. The figures are in `data`.', '把 `summary` 告诉用户，具体数值在 `data` 中。'),
    cautions: [reportErrors(say)],
  });
}

function questionFor({ name, say }: SkillDraft): string {
  return say(`Use ${name} on "hello".`, `用 ${name} 处理“hello”。`);
}

function functionExample(draft: SkillDraft): string {
  return example(questionFor(draft), successfulCall(stop('text: hello'), stop('length: 5')));
}

const needsText = (say: Say): string => say('Give text as a string.', '请以字符串形式提供 text。');

/** The entry's first lines, which leave a checked `text`. */
export function pythonOpening(say: Say): string {
  return `def execute_skill(parameters: dict[str, Any], context: dict[str, Any]) -> dict[str, Any]:
    ${stop('text')} = parameters.get("${stop('text')}")
    if not isinstance(${stop('text')}, str):
        return {"success": False, "error": "${stop(needsText(say))}"}`;
}

export function pythonEntry(say: Say): string {
  const work = `${stop('length')} = ${stop('len')}(${stop('text')})
    return {
        "success": True,
        "summary": f"${say('Characters: ', '字符数：')}{${stop('length')}}"`;
  return `from typing import Any


${pythonOpening(say)}

    ${standIn('counts-characters', work)},
        "data": {"${stop('length')}": ${stop('length')}},
    }
`;
}

export function typescriptEntry(say: Say): string {
  const work = `const ${stop('length')} = [...${stop('text')}].length;
  return { success: true, summary: \`${say('Characters: ', '字符数：')}\${${stop('length')}}\``;
  return `type Result =
  | { success: true; summary: string; data: { ${stop('length')}: number } }
  | { success: false; error: string };

export async function executeSkill(parameters: Record<string, unknown>): Promise<Result> {
  const { ${stop('text')} } = parameters;
  if (typeof ${stop('text')} !== 'string') return { success: false, error: '${stop(needsText(say))}' };

  ${standIn('counts-characters', work)}, data: { ${stop('length')} } };
}
`;
}
