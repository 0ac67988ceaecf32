import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/{editor,windows}/**'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
