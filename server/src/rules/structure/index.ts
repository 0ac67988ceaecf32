import type { Rule } from '../rule';
import { invalidConfig } from './invalid-config';
import { invalidExample } from './invalid-example';
import { invalidSecurity } from './invalid-security';
import { manifestSchema } from './manifest-schema';
import { unreadableFile } from './unreadable-file';
import { unreadExamples } from './unread-examples';
import { yamlSyntax } from './yaml-syntax';

export const STRUCTURE_RULES: Rule[] = [
  unreadableFile,
  yamlSyntax,
  manifestSchema,
  invalidExample,
  unreadExamples,
  invalidConfig,
  invalidSecurity,
];
