import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    globalSetup: 'test/rig/global-setup.js',
    // Tests start real processes, and a busy runner is slow. No test depends on this for its meaning.
    testTimeout: 180_000,
    maxWorkers: '100%',
  },
});
