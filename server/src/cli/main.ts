#!/usr/bin/env node

// `check` runs on every commit, and one file loads faster than the many chunks that the other commands share.
void (process.argv[2] === 'check' ? import('./check-alone') : import('./all-commands'));
