import type { Rule } from '../rule';
import { backslashPath } from './backslash-path';
import { brokenLink } from './broken-link';
import { committedSecret } from './committed-secret';
import { fieldsDisagree } from './fields-disagree';
import { folderName } from './folder-name';
import { invalidDefault } from './invalid-default';
import { linkOutsideSkill } from './link-outside-skill';
import { missingEntry } from './missing-entry';
import { missingSection } from './missing-section';
import { noExamples } from './no-examples';
import { parameterName } from './parameter-name';
import { pathOrigin } from './path-origin';
import { proseEnum } from './prose-enum';
import { undescribedParameter } from './undescribed-parameter';
import { unknownRequired } from './unknown-required';

export const PRACTICE_RULES: Rule[] = [
  backslashPath,
  brokenLink,
  committedSecret,
  fieldsDisagree,
  folderName,
  invalidDefault,
  linkOutsideSkill,
  missingEntry,
  missingSection,
  noExamples,
  parameterName,
  pathOrigin,
  proseEnum,
  undescribedParameter,
  unknownRequired,
];
