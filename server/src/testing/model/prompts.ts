import type { JsonSchema } from '../../base/schema/validate';
import { toJson } from '../../base/values';
import type { Example } from '../../library/examples';
import { overviewOf } from '../../library/overview';
import type { Skill } from '../../library/skill';
import { basename } from '../../protocol/paths';
import type { ChatMessage } from '../../protocol/routing';

// These are written for a model, so they are not translated. None of them may hold what an example expects.

export const CANNOT_ANSWER = 'CANNOT ANSWER';

export function choicePrompt(listing: readonly Skill[], history: ChatMessage[], question: string): ChatMessage[] {
  const format = 'Reply with JSON only: {"skill": "<name>"} to call a skill, or {"skill": null} if none fits.';
  return [
    { role: 'system', text: `You are an assistant with these skills.\n\n${overviewOf(listing)}` },
    ...history,
    { role: 'user', text: `${question}\n\n(Do not answer yet. ${format})` },
  ];
}

export function parametersPrompt(skill: Skill, schema: JsonSchema, example: Example): ChatMessage[] {
  const task = `Reply with JSON only: one object that holds the parameters for the user's request, by this schema.`;
  const files = example.fixtures.map((path) => basename(path));
  const attached = files.length > 0 ? `\n\nFiles in the working folder: ${files.join(', ')}` : '';
  return [
    { role: 'system', text: `${introduce(skill)}\n\n${task}\n${toJson(schema)}` },
    { role: 'user', text: `${example.question}${attached}` },
  ];
}

export function answerPrompt(skill: Skill, example: Example, result: string): ChatMessage[] {
  const task =
    'The skill has run. Answer the user from its result alone, or explain the error that it reports. If it lets you ' +
    `do neither, reply "${CANNOT_ANSWER}:" and say what it lacks.`;
  return [
    { role: 'system', text: `${introduce(skill)}\n\n${task}` },
    { role: 'user', text: `${example.question}\n\n<result>\n${result}\n</result>` },
  ];
}

export function followPrompt(skill: Skill, example: Example, form: 'text' | 'json'): ChatMessage[] {
  const task = `Follow the skill to answer the user.${form === 'json' ? ' Reply with JSON only.' : ''}`;
  const files = example.fixtures.map((path) => {
    const source = skill.files.read(path);
    const text = source && !source.fault ? source.text : '(not shown)';
    return `<file name=${toJson(basename(path))}>\n${text}\n</file>`;
  });
  return [
    { role: 'system', text: `${introduce(skill)}\n\n${task}` },
    { role: 'user', text: [example.question, ...files].join('\n\n') },
  ];
}

function introduce({ name, description, instructions }: Skill): string {
  return `You chose the skill ${name}: ${description}\n\n<instructions>\n${instructions?.body.trim() ?? ''}\n</instructions>`;
}
