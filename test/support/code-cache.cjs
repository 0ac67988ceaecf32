// Lets each run of a command reuse what its first run compiled, as NODE_COMPILE_CACHE does from Node 22. It is named
// on Node's command line, so no process of a skill inherits it.
const { existsSync, readFileSync, renameSync, statSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const { basename, dirname, resolve } = require('node:path');
const { Script } = require('node:vm');

const DIST = resolve(__dirname, '../../dist');
const CACHE = resolve(__dirname, '../../node_modules/.cache/code');
const command = /^[a-z]*/.exec(process.argv[2] ?? '')[0];
const compile = Module.prototype._compile;
const uncached = new Map();

Module.prototype._compile = function (source, filename, ...rest) {
  if (dirname(filename) !== DIST || source.startsWith('#!')) return compile.call(this, source, filename, ...rest);
  // V8 tells two sources apart only by their length.
  const path = `${CACHE}/${command}-${statSync(filename).mtimeMs}-${basename(filename)}`;
  const cachedData = existsSync(path) ? readFileSync(path) : undefined;
  const script = new Script(Module.wrap(source), { filename, cachedData });
  if (!cachedData) uncached.set(path, script);
  script.runInThisContext().call(this.exports, this.exports, Module.createRequire(filename), this, filename, DIST);
};

// By now the functions that the command called are compiled too. Another process may be reading, hence the rename.
process.on('exit', () => {
  for (const [path, script] of uncached) {
    try {
      writeFileSync(`${path}.${process.pid}`, script.createCachedData());
      renameSync(`${path}.${process.pid}`, path);
    } catch {
      // The folder may be missing or read-only, and the command is then only slower.
    }
  }
});
