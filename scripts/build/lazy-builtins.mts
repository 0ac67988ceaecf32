import { createRequire } from 'node:module';
import type { Plugin } from 'esbuild';

const require = createRequire(import.meta.url);

/** Loads these modules of Node's when something of theirs is first used, rather than when it is imported. */
export function lazyBuiltins(names: string[]): Plugin {
  const namespace = 'lazy-builtin';
  return {
    name: 'lazy-builtins',
    setup(build) {
      build.onResolve({ filter: new RegExp(`^(node:)?(${names.join('|')})$`) }, (imported) =>
        imported.namespace === namespace ? { external: true } : { path: imported.path, namespace },
      );
      build.onLoad({ filter: /./, namespace }, ({ path }) => {
        const getters = Object.keys(require(path)).map((key) => `get ${key}() { return require('${path}').${key}; }`);
        return { contents: `module.exports = { ${getters.join()} };` };
      });
    },
  };
}
