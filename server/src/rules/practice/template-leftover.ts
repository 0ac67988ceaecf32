import { t } from '@vscode/l10n';
import type { Fix, Problem } from '../../base/problem';
import type { Skill } from '../../library/skill';
import { isDemo, leftoversOf, type Leftover } from '../../library/templates/leftovers';
import { carryQuestions } from '../../library/templates/questions';
import type { Step } from '../../library/templates/template';
import type { Rule } from '../rule';
import { skillPage, type Files } from '../samples';

const page = (nearMiss: string): Files => skillPage({ body: `# Tide times\n\nNot for:\n\n- ${nearMiss}` });

export const templateLeftover: Rule = {
  name: 'template-leftover',
  severity: 'warning',
  summary: 'A part of a template or a snippet has not been replaced.',
  reason: `A new skill passes its examples, but only because they test the template's code. Each finding is one step that
is left: in SKILL.md, the manifest, the code and the examples. The side panel shows the next one.

Only the template's own words are marked, and not the advice in it that a finished skill may keep. A fix puts the
questions that you have written in SKILL.md in place of the template's in the examples.`,
  bad: page('Tell me a joke about penguins.'),
  good: page('Will it rain in Dover tomorrow?'),
  checkSkill(skill) {
    const leftovers = leftoversOf(skill);
    if (leftovers.length > 0 && isDemo(skill))
      return [{ message: t('Delete this demo once your own skills have taken its place.'), location: skill.location }];
    return leftovers
      .filter((each) => each === leftovers.find(({ part, step }) => part === each.part && step === each.step))
      .map((leftover) => nextStep(leftover, skill));
  },
};

const MESSAGES: Record<Step, () => string> = {
  question: () => t("Replace the template's question with one that a user would ask of this skill."),
  'near-miss': () =>
    t('Replace the penguins with a near miss: a question that sounds like this skill, but is not for it.'),
  steps: () => t("Replace the template's steps with those that a model should follow for this skill."),
  output: () => t("Replace the template's output with what this skill's answer should look like."),
  parameters: () => t("Replace the template's parameter with what this skill takes: its name, type and description."),
  return: () => t("Replace the template's result with what this skill returns."),
  dependencies: () => t('Replace the demo skills with those that this skill calls.'),
  'counts-characters': () => t("Replace the code that counts characters with this skill's own work."),
  'counts-lines': () => t("Replace the code that counts lines with this skill's own work."),
  'writes-notes': () => t('Replace the code that adds to notes.txt, and its preview, with what this skill writes.'),
  'calls-demos': () => t("Replace the calls to the demo skills with this skill's own flow."),
  call: () =>
    t("Replace the template's parameters and result with a real call of this skill, and what it should give."),
};

function nextStep({ part, step, location, text }: Leftover, skill: Skill): Problem {
  const firstLine = { ...location, end: location.start + text.search(/\r?\n|$/) };
  const isQuestion = part === 'examples' && (step === 'question' || step === 'near-miss');
  return { message: MESSAGES[step](), location: firstLine, fixes: isQuestion ? questionsFix(skill, firstLine) : [] };
}

/** Safe, since it writes only the author's words, and only over the template's. */
function questionsFix(skill: Skill, { path, start }: Leftover['location']): Fix[] {
  const edits = carryQuestions(skill);
  const isReplaced = edits.some((edit) => edit.path === path && edit.start <= start && start < edit.end);
  return isReplaced ? [{ title: t('Use the questions from SKILL.md'), safe: true, edits }] : [];
}
