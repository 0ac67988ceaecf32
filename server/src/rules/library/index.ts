import type { Rule } from '../rule';

export const LIBRARY_RULES: Rule[] = [];
