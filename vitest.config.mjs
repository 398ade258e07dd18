import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { aliases } from './infra/workspace.mjs';

export default defineConfig({
  resolve: { alias: aliases },
  test: {
    include: ['{packages,services}/*/src/**/*.test.ts', 'test/**/*.test.ts'],
    // Generous, so that a slow machine fails nothing. No test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Many tests spend their time waiting for a server or a deadline.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    expect: { requireAssertions: true },
  },
});
