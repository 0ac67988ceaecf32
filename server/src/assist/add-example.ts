import { t } from '@vscode/l10n';
import { entryOf } from '../skill/entry';
import { parametersOf } from '../skill/parameters';
import type { Skill } from '../skill/skill';
import type { Values } from '../text/values';
import { destinationFor } from './append-examples';
import type { Proposal } from './proposal';
import { sampleOf } from './sample-value';

/** An example for the author to finish. Its result is empty, so that it is skipped until it expects something. */
export function draftExample(skill: Skill): Proposal {
  const shape = parametersOf(skill);
  const example: Values = { question: t('What would a user ask?') };
  if (shape || entryOf(skill)) example.parameters = sampleOf({ ...shape?.schema, type: 'object' }, '');
  if (entryOf(skill)) example.result = {};
  return { changes: destinationFor(skill, true).append(example) };
}
