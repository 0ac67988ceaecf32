import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { build, transform, type BuildOptions, type BuildResult, type OutputFile, type TransformOptions } from 'esbuild';

/** Node starts a CommonJS program about 30 ms sooner than the same in ES modules. */
export const AS_COMMON_JS = {
  format: 'cjs',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '$url' },
} satisfies TransformOptions;

export const COMMON_JS_BANNER = "'use strict';const $url=require('node:url').pathToFileURL(__filename).href;";

/** esbuild splits a program only into ES modules, so each chunk is converted afterwards. */
export async function buildInChunks(options: BuildOptions): Promise<BuildResult> {
  const result = await build({ ...options, format: 'esm', splitting: true, write: false });
  const convert = async ({ path, text }: OutputFile): Promise<void> => {
    const { code } = await transform(text, { ...AS_COMMON_JS, banner: COMMON_JS_BANNER, minify: options.minify });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  };
  await Promise.all(result.outputFiles.map(convert));
  return result;
}
