import type { Rule } from '../rule';
import { invalidConfig } from './invalid-config';
import { invalidExample } from './invalid-example';
import { invalidSecurity } from './invalid-security';
import { manifestSchema } from './manifest-schema';
import { unreadExamples } from './unread-examples';
import { unreadableFile } from './unreadable-file';
import { unusableCase } from './unusable-case';
import { yamlSyntax } from './yaml-syntax';

export const STRUCTURE_RULES: readonly Rule[] = [
  unreadableFile,
  yamlSyntax,
  manifestSchema,
  invalidExample,
  unreadExamples,
  unusableCase,
  invalidConfig,
  invalidSecurity,
];
