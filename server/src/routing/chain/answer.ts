import { t } from '@vscode/l10n';
import { differences } from '../../matching/match';
import type { Example } from '../../skill/examples';
import type { Skill } from '../../skill/skill';
import { isValues } from '../../text/values';
import { answerPrompt, CANNOT_ANSWER, followPrompt } from './prompts';
import type { ModelSession } from './session';
import { jsonIn, type StageOutcome } from './stage';

/** An example says nothing of the final answer, so what is judged is whether the result lets the model give one. */
export async function answerFromResult(
  session: ModelSession,
  skill: Skill,
  example: Example,
  result: string,
): Promise<StageOutcome> {
  const output = await session.ask(answerPrompt(skill, example, result));
  return output.includes(CANNOT_ANSWER)
    ? { status: 'failed', message: t('The model says that the result does not answer the question.'), output }
    : { status: 'passed', message: t('The model answered from the result. Its wording is not judged.'), output };
}

/** For a skill with no code, the model's answer is the result. */
export async function followInstructions(
  session: ModelSession,
  skill: Skill,
  example: Example,
  expected: unknown,
): Promise<StageOutcome> {
  const form = describesText(expected) ? 'text' : 'json';
  const output = await session.ask(followPrompt(skill, example, form));
  const found = differences(expected, form === 'text' ? output : jsonIn(output));
  return found[0]
    ? { status: 'failed', message: found[0].message, output, differences: found }
    : { status: 'passed', message: t("The model's answer matches the example's result."), output };
}

function describesText(expected: unknown): boolean {
  if (!isValues(expected)) return typeof expected === 'string';
  return (
    [expected.$regex, expected.$contains, expected.$exact].some((each) => typeof each === 'string') ||
    expected.$type === 'string'
  );
}
