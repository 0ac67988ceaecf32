import standalone from 'ajv/dist/standalone/index.js';
import type { Plugin } from 'esbuild';
import { compiler, OWN_SCHEMA_IDS } from '../../server/src/base/schema/own-validators';

/** The code that ajv generates for our own schemas. */
export const validatorsCode = standalone(compiler, OWN_SCHEMA_IDS);

/** Swaps the module that compiles our own schemas for one that loads `validatorsCode` under this name. */
export function precompiledValidators(name: string): Plugin {
  const contents = `let all; export const ownValidator = (schema) => (all ??= require('${name}'))[schema];`;
  return {
    name: 'precompiled-validators',
    setup: (build) => build.onLoad({ filter: /own-validators\.ts$/ }, () => ({ contents })),
  };
}
