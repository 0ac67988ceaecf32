import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions } from 'esbuild';
import { AS_COMMON_JS, buildInChunks, COMMON_JS_BANNER } from './build/common-js.mts';
import { lazyBuiltins } from './build/lazy-builtins.mts';
import { noticesFor } from './build/notices.mts';
import { precompiledValidators, validatorsCode } from './build/precompiled-validators.mts';
import { separateFiles } from './build/separate-files.mts';

const shared: BuildOptions = {
  bundle: true,
  minify: true,
  outdir: 'dist',
  metafile: true,
  logLevel: 'warning',
  legalComments: 'none',
};
const node: BuildOptions = { ...shared, platform: 'node', format: 'cjs', target: 'node20' };

/** Most skills need none of these, so the source loads each with `require` at first use. */
const HEAVY_LIBRARIES = {
  '@babel/parser': 'babel-parser.js',
  'ajv/dist/2019': 'ajv-2019.js',
  'ajv/dist/2020': 'ajv-2020.js',
  'markdown-it': 'markdown-it.js',
  semver: 'semver.js',
  'smol-toml': 'toml.js',
  unbash: 'unbash.js',
};

const bundleOf = (contents: string, file: string): BuildOptions => ({
  ...node,
  stdin: { contents, resolveDir: '.' },
  outdir: undefined,
  outfile: `dist/${file}`,
});

const loadedAtFirstUse = [
  ...Object.entries(HEAVY_LIBRARIES).map(([name, file]) => bundleOf(`module.exports = require('${name}');`, file)),
  bundleOf(validatorsCode, 'validators.js'),
  bundleOf("module.exports = require('sucrase');", 'harness/node/sucrase.cjs'),
];

const MEANING = 'server/src/descriptions/meaning';

const SEPARATE_FILES = {
  ...HEAVY_LIBRARIES,
  validators: 'validators.js',
  './word-vectors.json': 'word-vectors.json',
  './description-weights.json': 'description-weights.json',
  '../../../l10n/bundle.l10n.zh-cn.json': '../l10n/bundle.l10n.zh-cn.json',
};

/** One chunk per command, so that each loads only the code that it needs. */
const commandLine: BuildOptions = {
  ...node,
  entryPoints: ['server/src/adapters/cli/main.ts'],
  alias: {
    // Its build for Node reads an environment variable for every token.
    yaml: './node_modules/yaml/browser/index.js',
    // Its build for Node loads fs/promises, for a way to read bundles that we do not use.
    '@vscode/l10n': './node_modules/@vscode/l10n/dist/browser.js',
    // Its build for Node loads its parts in a way that cannot be bundled.
    'jsonc-parser': './node_modules/jsonc-parser/lib/esm/main.js',
    'node:process': './scripts/build/process.cjs',
  },
  plugins: [precompiledValidators('validators'), separateFiles(SEPARATE_FILES)],
};

/** Together they take a tenth of the time that one skill takes. */
const SELDOM_USED = ['child_process', 'crypto', 'fs/promises', 'os', 'timers/promises', 'worker_threads'];

/** `check` runs on every commit and `lsp` in every window. Each starts a sixth sooner as one file. */
const singleFiles: BuildOptions = {
  ...commandLine,
  ...AS_COMMON_JS,
  entryPoints: { check: 'server/src/adapters/cli/check-main.ts', lsp: 'server/src/adapters/cli/lsp-main.ts' },
  plugins: [...(commandLine.plugins ?? []), lazyBuiltins(SELDOM_USED)],
  banner: { js: COMMON_JS_BANNER },
};

/** What runs inside a JavaScript skill's process. The harness's other files are copied as they are. */
const nodeHarness: BuildOptions = {
  ...commandLine,
  entryPoints: [
    'main',
    'hooks',
    'preload',
    'as-plain-node',
    'built-packages',
    'built-packages-hook',
    'suite-reporter',
    'through-proxy',
  ].map((name) => `server/harness/node/${name}.ts`),
  outdir: 'dist/harness/node',
  format: 'esm',
  splitting: true,
  outExtension: { '.js': '.mjs' },
  plugins: [separateFiles({ sucrase: 'sucrase.cjs' })],
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: { js: "import{createRequire as $require}from'node:module';const require=$require(import.meta.url);" },
};

const extension: BuildOptions = {
  ...node,
  entryPoints: { extension: 'client/src/extension.ts' },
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
const results = await Promise.all([
  buildInChunks(commandLine),
  ...[singleFiles, ...loadedAtFirstUse, nodeHarness, extension, webviews].map((options) => build(options)),
]);
const metafiles = results.flatMap(({ metafile }) => metafile ?? []);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesFor(metafiles, [`${MEANING}/NOTICE.txt`]));
cpSync(`${MEANING}/word-vectors.json`, 'dist/word-vectors.json');
cpSync('server/src/descriptions/model/description-weights.json', 'dist/description-weights.json');
cpSync('server/harness', 'dist/harness', { recursive: true, filter: (path) => !/(\.ts|__pycache__)$/.test(path) });
const start =
  "const name = process.argv[2];\nname === 'check' || name === 'lsp' ? require(`./${name}.js`).main() : require('./main.js');";
writeFileSync('dist/cli.js', `#!/usr/bin/env node\n${start}\n`, { mode: 0o755 });
writeFileSync('dist/check-thread.js', "require('./check.js').helpWithCheck();\n");
