import { BUNDLE_RULES } from './bundle/rules';
import { DESCRIPTION_RULES } from './description/rules';
import { HOST_RULES } from './hosts/rules';
import { LIBRARY_RULES } from './library/rules';
import { PARAMETER_RULES } from './parameters/rules';
import { PLUGIN_RULES } from './plugins/rules';
import { PRACTICE_RULES } from './practice/rules';
import type { Rule } from './rule';
import { STRUCTURE_RULES } from './structure/rules';
import { UNTRUSTED_RULES } from './untrusted/rules';

/** In the order of the rule index. */
export const RULES: readonly Rule[] = [
  ...STRUCTURE_RULES,
  ...HOST_RULES,
  ...BUNDLE_RULES,
  ...PLUGIN_RULES,
  ...DESCRIPTION_RULES,
  ...PRACTICE_RULES,
  ...PARAMETER_RULES,
  ...LIBRARY_RULES,
  ...UNTRUSTED_RULES,
];
