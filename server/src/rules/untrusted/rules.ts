import type { Rule } from '../rule';

export const UNTRUSTED_RULES: readonly Rule[] = [];
