import standalone from 'ajv/dist/standalone/index.js';
import type { Plugin } from 'esbuild';
import { compiler, OWN_SCHEMA_IDS } from '../../server/src/schema/own-validators';

/** Swaps the module that compiles our own schemas for the code that it would generate. */
export const precompiledValidators: Plugin = {
  name: 'precompiled-validators',
  setup(build) {
    build.onLoad({ filter: /own-validators\.ts$/ }, () => ({ contents: standalone(compiler, OWN_SCHEMA_IDS) }));
  },
};
