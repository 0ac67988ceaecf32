import { chmodSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions } from 'esbuild';
import { noticesFor } from './build/notices.mts';
import { precompiledValidators } from './build/precompiled-validators.mts';
import { separateFiles } from './build/separate-files.mts';

const shared: BuildOptions = {
  bundle: true,
  minify: true,
  outdir: 'dist',
  metafile: true,
  logLevel: 'warning',
  legalComments: 'none',
};
const node: BuildOptions = { ...shared, platform: 'node', target: 'node20' };

/** Most skills need none of these, so the source loads each with `require` at first use. */
const HEAVY_LIBRARIES = {
  'ajv/dist/2019': 'ajv-2019.cjs',
  'ajv/dist/2020': 'ajv-2020.cjs',
  'markdown-it': 'markdown-it.cjs',
};

const heavyLibraries = Object.entries(HEAVY_LIBRARIES).map(([name, file]): BuildOptions => ({
  ...node,
  stdin: { contents: `module.exports = require('${name}');`, resolveDir: '.' },
  format: 'cjs',
  outdir: undefined,
  outfile: `dist/${file}`,
}));

const SEPARATE_FILES = {
  ...HEAVY_LIBRARIES,
  '../../../l10n/bundle.l10n.zh-cn.json': '../l10n/bundle.l10n.zh-cn.json',
  './alone/check': 'check.mjs',
  './alone/lsp': 'lsp.mjs',
};

/** One chunk per command, so that each loads only the code that it needs. */
const commandLine: BuildOptions = {
  ...node,
  entryPoints: { cli: 'server/src/cli/main.ts' },
  format: 'esm',
  splitting: true,
  // Its build for Node reads an environment variable for every token.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  plugins: [precompiledValidators, separateFiles(SEPARATE_FILES)],
  outExtension: { '.js': '.mjs' },
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: { js: "import{createRequire as $require}from'node:module';const require=$require(import.meta.url);" },
};

const commandsAlone: BuildOptions = {
  ...commandLine,
  entryPoints: ['server/src/cli/alone/check.ts', 'server/src/cli/alone/lsp.ts'],
  splitting: false,
};

/** What runs inside a JavaScript skill's process. The harness's other files are copied as they are. */
const nodeHarness: BuildOptions = {
  ...commandLine,
  entryPoints: ['worker', 'hooks', 'preload'].map((name) => `server/harness/node/${name}.ts`),
  outdir: 'dist/harness/node',
};

const extension: BuildOptions = {
  ...node,
  entryPoints: { extension: 'client/src/extension.ts' },
  format: 'cjs',
  external: ['vscode'],
};

const webviews: BuildOptions = {
  ...shared,
  entryPoints: ['client/webview/**/main.tsx'],
  outbase: 'client/webview',
  outdir: 'dist/webview',
  format: 'iife',
  target: 'es2022',
  loader: { '.ttf': 'file' },
};

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all(
  [commandLine, commandsAlone, ...heavyLibraries, nodeHarness, extension, webviews].map((options) => build(options)),
);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesFor(results.flatMap(({ metafile }) => metafile ?? [])));
cpSync('server/harness', 'dist/harness', { recursive: true, filter: (path) => !/(\.ts|__pycache__)$/.test(path) });
chmodSync('dist/cli.mjs', 0o755);
