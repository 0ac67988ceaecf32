import { DESCRIPTION_RULES } from './description';
import { HOST_RULES } from './hosts';
import { LIBRARY_RULES } from './library';
import { PRACTICE_RULES } from './practice';
import type { Rule } from './rule';
import { STRUCTURE_RULES } from './structure';

export const RULES: readonly Rule[] = [
  ...STRUCTURE_RULES,
  ...HOST_RULES,
  ...DESCRIPTION_RULES,
  ...PRACTICE_RULES,
  ...LIBRARY_RULES,
];
