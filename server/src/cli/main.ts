#!/usr/bin/env node

// People wait for these two to start, and one file loads faster than the many chunks that the other commands share.
if (process.argv[2] === 'check') void import('./alone/check');
else if (process.argv[2] === 'lsp') void import('./alone/lsp');
else void import('./all-commands');
