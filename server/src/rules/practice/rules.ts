import type { Rule } from '../rule';
import { committedSecret } from './committed-secret';
import { contradictoryExamples } from './contradictory-examples';
import { fieldsDisagree } from './fields-disagree';
import { folderName } from './folder-name';
import { missingEntry } from './missing-entry';
import { missingSection } from './missing-section';
import { noExamples } from './no-examples';
import { templateLeftover } from './template-leftover';

export const PRACTICE_RULES: readonly Rule[] = [
  committedSecret,
  contradictoryExamples,
  fieldsDisagree,
  folderName,
  missingEntry,
  missingSection,
  noExamples,
  templateLeftover,
];
