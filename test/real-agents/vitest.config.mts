import { defineConfig } from 'vitest/config';

if (!process.env.REAL_AGENTS_OFFLINE) throw new Error('Real agents run only offline. Use "npm run test:agents".');

export default defineConfig({
  cacheDir: '/tmp/vite',
  test: {
    include: ['test/real-agents/*.test.ts'],
    maxWorkers: 3,
    unstubEnvs: true,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
