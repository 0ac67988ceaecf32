import type { Rule } from '../rule';
import { accidentalCommand } from './accidental-command';
import { angleBrackets } from './angle-brackets';
import { argumentPlaceholder } from './argument-placeholder';
import { builtInName } from './built-in-name';
import { byteOrderMark } from './byte-order-mark';
import { codexSettings } from './codex-settings';
import { cutByComment } from './cut-by-comment';
import { dashesInFrontMatter } from './dashes-in-front-matter';
import { frontMatterStart } from './front-matter-start';
import { invalidField } from './invalid-field';
import { invalidName } from './invalid-name';
import { longDescription } from './long-description';
import { missingField } from './missing-field';
import { misspeltKey } from './misspelt-key';
import { undiscoveredSkill } from './undiscovered-skill';
import { unfilledVariable } from './unfilled-variable';
import { unknownTool } from './unknown-tool';
import { unreachableSkill } from './unreachable-skill';
import { unreadTriggers } from './unread-triggers';
import { unsupportedField } from './unsupported-field';

export const HOST_RULES: readonly Rule[] = [
  accidentalCommand,
  angleBrackets,
  argumentPlaceholder,
  builtInName,
  byteOrderMark,
  codexSettings,
  cutByComment,
  dashesInFrontMatter,
  frontMatterStart,
  invalidField,
  invalidName,
  longDescription,
  missingField,
  misspeltKey,
  undiscoveredSkill,
  unfilledVariable,
  unknownTool,
  unreachableSkill,
  unreadTriggers,
  unsupportedField,
];
