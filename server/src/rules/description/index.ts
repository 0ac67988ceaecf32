import type { Rule } from '../rule';

export const DESCRIPTION_RULES: Rule[] = [];
