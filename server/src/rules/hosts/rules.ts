import type { Rule } from '../rule';
import { accidentalCommand } from './accidental-command';
import { angleBrackets } from './angle-brackets';
import { argumentPlaceholder } from './argument-placeholder';
import { byteOrderMark } from './byte-order-mark';
import { codexSettings } from './codex-settings';
import { cutByComment } from './cut-by-comment';
import { frontMatterStart } from './front-matter-start';
import { invalidField } from './invalid-field';
import { invalidName } from './invalid-name';
import { longDescription } from './long-description';
import { missingField } from './missing-field';
import { misspeltKey } from './misspelt-key';
import { undiscoveredSkill } from './undiscovered-skill';
import { unsupportedField } from './unsupported-field';

export const HOST_RULES: readonly Rule[] = [
  accidentalCommand,
  angleBrackets,
  argumentPlaceholder,
  byteOrderMark,
  codexSettings,
  cutByComment,
  frontMatterStart,
  invalidField,
  invalidName,
  longDescription,
  missingField,
  misspeltKey,
  undiscoveredSkill,
  unsupportedField,
];
