import type { Rule } from '../rule';

export const BUNDLE_RULES: readonly Rule[] = [];
