#!/usr/bin/env node

// People wait for these two to start, and one CommonJS file loads faster than the modules that the other commands share.
if (process.argv[2] === 'check') require('./alone/check');
else if (process.argv[2] === 'lsp') require('./alone/lsp');
else void import('./all-commands');
