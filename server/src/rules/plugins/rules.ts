import type { Rule } from '../rule';
import { invalidPlugin } from './invalid-plugin';
import { pluginMismatch } from './plugin-mismatch';
import { pluginPath } from './plugin-path';
import { pluginSyntax } from './plugin-syntax';
import { unlistedSkill } from './unlisted-skill';

export const PLUGIN_RULES: readonly Rule[] = [pluginSyntax, invalidPlugin, pluginPath, unlistedSkill, pluginMismatch];
