import type { Rule } from '../rule';

export const PRACTICE_RULES: Rule[] = [];
