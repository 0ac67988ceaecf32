import { dirname } from 'node:path';

/**
 * TypeScript that is written with `import` is often compiled to CommonJS, and so uses `__dirname` or `require.main`.
 * This defines those that it uses and does not declare. No line moves.
 */
export function withCommonJsNames(source: string, path: string): string {
  const file = JSON.stringify(path);
  // Only in a script's process is the first argument the file itself, perhaps by way of a link.
  const isMain = `__createRequire(${file})('node:fs').realpathSync(process.argv[1])===${file}`;
  const values = {
    __filename: file,
    __dirname: JSON.stringify(dirname(path)),
    module: '{}',
    require: `Object.assign(__createRequire(${file}),{main:${isMain}?module:undefined})`,
  };
  if (!/\b(__filename|__dirname)\b|\brequire[.(]/.test(source)) return source;
  const isDeclared = (name: string): boolean =>
    new RegExp(`^(export\\s+)?(const|let|var|function|import)\\s+([^=(;'"]*[\\s{,])?${name}\\b`, 'm').test(source);
  const definitions = Object.entries(values).flatMap(([name, value]) =>
    isDeclared(name) ? [] : `var ${name}=${value};`,
  );
  const head = `import{createRequire as __createRequire}from'node:module';${definitions.join('')}`;
  return source.replace(/^(#!.*\r?\n)?/, (shebang) => shebang + head);
}
