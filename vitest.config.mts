import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

/** These replace modules, so each needs a process of its own. */
const MOCKING = [
  'test/client/repeated-findings.test.ts',
  'test/core/{windows-paths,write}.test.ts',
  'test/execution/reaper.test.ts',
  'test/mcp/catalog.test.ts',
];

/** A project that extended the root's settings would run its global set-up again. */
const project = (test: TestProjectInlineConfiguration['test']): TestProjectInlineConfiguration => ({
  // The build that the product bundles.
  resolve: { alias: { yaml: resolve(import.meta.dirname, 'node_modules/yaml/browser/index.js') } },
  test: {
    // Tests spend much of their time waiting for the processes that they start.
    maxWorkers: availableParallelism() + 1,
    // By default V8 optimises much that a worker will soon stop running. Later versions of Node refuse the flag.
    execArgv: process.version.startsWith('v20.') ? ['--interrupt-budget=1000000'] : [],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    ...test,
  },
});

export default defineConfig({
  test: {
    globalSetup: 'test/support/environment.ts',
    projects: [
      project({
        name: 'shared',
        include: ['test/**/*.test.ts'],
        exclude: ['test/{editor,install,real-agents,windows}/**', ...MOCKING],
        // Loading the source again for each file would take a quarter of the run.
        isolate: false,
      }),
      project({ name: 'isolated', include: MOCKING }),
    ],
  },
});
