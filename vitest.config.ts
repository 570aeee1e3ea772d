import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{app,bench,bin,components,eval,lib}/**/*.test.{ts,tsx}'],
    setupFiles: ['e2e/support/unit-setup.ts'],
    // Many tests wait on child processes, so the core that Vitest would leave free is worth using.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
