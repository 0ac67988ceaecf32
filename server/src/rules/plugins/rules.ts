import type { Rule } from '../rule';

export const PLUGIN_RULES: readonly Rule[] = [];
