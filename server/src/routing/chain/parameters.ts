import { t } from '@vscode/l10n';
import { differences } from '../../matching/match';
import { withScratch } from '../../matching/scratch';
import { validate, withDefaults, type JsonSchema } from '../../schema/validate';
import type { Example } from '../../skill/examples';
import type { Skill } from '../../skill/skill';
import { isValues, type Values } from '../../text/values';
import { parametersPrompt } from './prompts';
import type { ModelSession } from './session';
import { jsonIn, malformed, type StageOutcome } from './stage';

/** Has the model fill in the parameters. They are returned only if they agree with the example's and the schema. */
export async function fillParameters(
  session: ModelSession,
  skill: Skill,
  schema: JsonSchema,
  example: Example,
): Promise<{ verdict: StageOutcome; parameters?: Values }> {
  const output = await session.ask(parametersPrompt(skill, schema, example));
  const filled = jsonIn(output);
  if (!isValues(filled)) throw malformed(output);

  const complete = withDefaults(schema, filled);
  const found = differences(asRelativePaths(withScratch(example.parameters, '.')), asRelativePaths(complete));
  const fault = found[0]
    ? `${found[0].path}: ${found[0].message}`
    : validate(schema, complete, 'parameters')[0]?.message;
  if (fault) return { verdict: { status: 'failed', message: fault, output, differences: found } };
  return {
    verdict: { status: 'passed', message: t("The model's parameters match the example's."), output },
    parameters: { ...filled, ...example.parameters },
  };
}

/** A model cannot know the scratch folder, so `${scratch}/a.csv`, `./a.csv` and `a.csv` are one path. */
function asRelativePaths(value: unknown): unknown {
  if (typeof value === 'string') return value.replace(/^\.\/(?=.)/, '');
  if (Array.isArray(value)) return value.map(asRelativePaths);
  if (!isValues(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, asRelativePaths(each)]));
}
