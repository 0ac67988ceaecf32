// Loaded before a measured program, to report its peak memory in kilobytes on a pipe of its own.
if (require('node:worker_threads').isMainThread)
  process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
