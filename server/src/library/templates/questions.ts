// Carries the questions that an author has typed in a template's SKILL.md into its examples.
import type { TextEdit } from '../../base/changes';
import { escaped } from '../../base/patterns';
import { unwrapped } from '../../base/values';
import { setValue } from '../../base/yaml/edit';
import { examplesOf } from '../examples';
import type { Skill } from '../skill';
import { leftoversOf } from './leftovers';
import { nearMissesLabel, questionsLabel } from './parts';
import { LANGUAGES, sayIn } from './template';

const LABELS = { question: questionsLabel, 'near-miss': nearMissesLabel };
const STEPS = ['question', 'near-miss'] as const;

/** Each replaces one of the template's questions. A question that the examples have already is passed over. */
export function carryQuestions(skill: Skill): TextEdit[] {
  const examples = examplesOf(skill);
  const fields = examples.flatMap(({ field }) => field?.get('question') ?? []);
  return STEPS.flatMap((step) => {
    const left = leftoversOf(skill).filter((leftover) => leftover.step === step);
    const known = new Set([...left.map(({ text }) => text), ...examples.map(({ question }) => question)]);
    const typed = [...new Set(listedUnder(step, skill))].filter((question) => !known.has(question));
    return fields
      .filter(({ location: { path, start, end } }) =>
        left.some(({ location }) => location.path === path && start <= location.start && location.end <= end),
      )
      .slice(0, typed.length)
      .map((field, index) => setValue(field, typed[index]));
  });
}

/** The items of the list after a label, each on one line and without quotes around it. */
function listedUnder(step: keyof typeof LABELS, { instructions }: Skill): string[] {
  const labels = LANGUAGES.map((language) => escaped(LABELS[step](sayIn(language)))).join('|');
  const list = new RegExp(String.raw`^(?:${labels})\s+((?:(?:[-*+] | +\S).*\r?\n?)+)`, 'm');
  const items = list.exec(instructions?.body ?? '')?.[1]?.split(/^[-*+] /m) ?? [];
  return items.map((item) => unwrapped(item.trim()).replace(/^["“]([^"“”]*)["”]$/, '$1')).filter(Boolean);
}
