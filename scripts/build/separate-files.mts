import type { Plugin } from 'esbuild';

/** Leaves these imports of ours out of a bundle, and points each at a file of its own beside it. */
export function separateFiles(files: Record<string, string>): Plugin {
  return {
    name: 'separate-files',
    setup(build) {
      build.onResolve({ filter: new RegExp(`^(${Object.keys(files).join('|')})$`) }, ({ path }) => ({
        path: `./${files[path]}`,
        external: true,
      }));
    },
  };
}
