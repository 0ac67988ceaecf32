import { defineConfig } from '@playwright/test';
import which from 'which';
import { PATIENCE_MS } from './support/waiting';

export default defineConfig({
  testMatch: process.env.REAL_AGENTS_OFFLINE ? '*.real.ts' : ['*.ui.ts', 'host.spec.ts'],
  globalSetup: './support/setup.ts',
  outputDir: `../../.vscode-test/${process.env.REAL_AGENTS_OFFLINE ? 'real-agent-results' : 'results'}`,
  reporter: [['list'], ['./support/totals.ts']],
  // Each test has its own editor, so any two can run side by side.
  fullyParallel: true,
  workers: 2,
  // The editor has races of its own at start-up. A test that needs its second try is listed as flaky.
  retries: 1,
  forbidOnly: true,
  timeout: 5 * PATIENCE_MS,
  use: {
    actionTimeout: PATIENCE_MS,
    navigationTimeout: 2 * PATIENCE_MS,
    viewport: { width: 1360, height: 850 },
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? which.sync('chromium', { nothrow: true }) ?? undefined,
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--disable-background-networking',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ],
    },
  },
});
