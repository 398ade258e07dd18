import { defineConfig } from 'vitest/config';
import { aliases } from './infra/workspace.mjs';

export default defineConfig({
  resolve: { alias: aliases },
  test: {
    include: ['{packages,services}/*/src/**/*.test.ts', 'test/**/*.test.ts'],
    // Generous, so that a slow machine fails nothing. No test measures speed.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true },
  },
});
