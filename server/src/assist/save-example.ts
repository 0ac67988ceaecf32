import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { fromExactJson } from '../matching/json';
import { withoutScratch } from '../matching/scratch';
import { dirname, isAbsolute, relative } from '../protocol/paths';
import { isInWorkspace } from '../skill/example-problems';
import { examplesOf } from '../skill/examples';
import type { SaveCallParams, SaveQuestionParams } from '../protocol/authoring';
import type { Skill } from '../skill/skill';
import { holdsMask, maskSecrets, secretsIn, type Environment } from '../text/secrets';
import { isScalar, type Values } from '../text/values';
import { destinationFor } from './append-examples';
import { expectationOf, pinsAValue } from './expectation';
import type { Proposal, Refusal } from './proposal';
import { circumstancesOf, whyUnfit } from './recording';

export type RecordedCall = Omit<SaveCallParams, 'folder' | 'parameters'> & { parameters?: Values };
type SavedQuestion = Omit<SaveQuestionParams, 'folder'>;

export function saveCall(skill: Skill, call: RecordedCall, environment: Environment): Proposal {
  const destination = destinationFor(skill, true);
  const made = exampleFrom(skill, call, dirname(destination.path), environment);
  if ('refusal' in made) return made;
  if (examplesOf(skill).some(({ field }) => isDeepStrictEqual(field?.value, made.example)))
    return { refusal: t('This call is already saved as an example.') };
  return { changes: destination.append(made.example) };
}

function exampleFrom(
  skill: Skill,
  { question, parameters, entry, args, files = [], report }: RecordedCall,
  folder: string,
  environment: Environment,
): { example: Values } | Refusal {
  const unfit = whyUnfit(report);
  if (unfit) return unfit;
  const outside = files.find((file) => !isInWorkspace(skill, file));
  if (outside) return { refusal: t('The fixture {0} lies outside the workspace. Copy it into examples/.', outside) };

  const given = withoutBlanks({
    question: question?.trim() || undefined,
    entry: entry && isAbsolute(entry) ? relative(skill.folder, entry) : entry,
    files: files.length > 0 ? files.map((file) => relative(folder, file)) : undefined,
    ...withoutScratch({ parameters: args ? parameters : (parameters ?? {}), args }, report.folder),
  });
  const circumstances = circumstancesOf(skill, given, report, environment);
  if (holdsMask(maskSecrets(given, circumstances.secrets))) return holdsSecret();

  const value = report.result === undefined ? undefined : fromExactJson(report.result);
  // A bare value after other lines is as likely the last line of a listing.
  const kept = isScalar(value) ? (report.printed ?? value) : value;
  const result = kept === undefined ? undefined : expectationOf(kept, [], circumstances);
  if (!pinsAValue(result))
    return { refusal: t('Nothing in this result would be the same on another run, so there is nothing to compare.') };
  return { example: withoutBlanks({ ...given, result, exit: report.exitCode || undefined }) };
}

export function saveQuestion(skill: Skill, saved: SavedQuestion, environment: Environment): Proposal {
  const { shouldTrigger, instead } = saved;
  const question = saved.question.trim();
  if (question === '') return { refusal: t('Type the question first.') };
  if (holdsMask(maskSecrets(question, secretsIn(environment)))) return holdsSecret();
  const twin = examplesOf(skill).find((example) => example.question?.trim() === question);
  if (twin) {
    const file = relative(skill.folder, twin.location.path);
    return {
      refusal: twin.shouldTrigger
        ? t('This question is already an example in {0}.', file)
        : t('This question is already an anti-example in {0}.', file),
    };
  }
  const example = shouldTrigger
    ? { question }
    : withoutBlanks({ question, trigger: false, instead: instead && instead !== skill.name ? instead : undefined });
  return { changes: destinationFor(skill, shouldTrigger).append(example) };
}

function holdsSecret(): Refusal {
  return { refusal: t('What was typed holds a key, token or password. Use a made-up value, and save that.') };
}

function withoutBlanks(values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}
