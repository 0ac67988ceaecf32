// Compiles the built program once for all the commands that the tests run, as NODE_COMPILE_CACHE does from Node 22.
// Run, it fills the cache. Required, it uses it; it is named on Node's command line, so no process of a skill inherits it.
const { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const { basename, dirname, resolve } = require('node:path');
const { Script } = require('node:vm');

const DIST = resolve(__dirname, '../../dist');
const CACHE = resolve(__dirname, '../../node_modules/.cache/code');

/** V8 tells two sources apart only by their length, hence the time. */
const cacheOf = (filename) => `${CACHE}/${statSync(filename).mtimeMs}-${basename(filename)}`;

function fill() {
  const { setFlagsFromString } = require('node:v8');
  rmSync(CACHE, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  const names = readdirSync(DIST).filter((name) => name.endsWith('.js') && !['cli.js', 'extension.js'].includes(name));
  for (const filename of names.map((name) => resolve(DIST, name))) {
    // V8 would compile each function only at its first call. It refuses a cache that was saved under other flags.
    setFlagsFromString('--no-lazy');
    const script = new Script(Module.wrap(readFileSync(filename, 'utf8')), { filename });
    setFlagsFromString('--lazy');
    writeFileSync(cacheOf(filename), script.createCachedData());
  }
}

function use() {
  const compile = Module.prototype._compile;
  Module.prototype._compile = function (source, filename, ...rest) {
    const cache = dirname(filename) === DIST && cacheOf(filename);
    if (!cache || !existsSync(cache)) return compile.call(this, source, filename, ...rest);
    const script = new Script(Module.wrap(source), { filename, cachedData: readFileSync(cache) });
    script.runInThisContext().call(this.exports, this.exports, Module.createRequire(filename), this, filename, DIST);
  };
}

if (require.main === module) fill();
else use();
