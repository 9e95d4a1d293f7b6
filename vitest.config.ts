import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{shared,electron,renderer,scripts}/**/*.test.ts'],
    setupFiles: ['testing/seedProperties.ts'],
    // A guard against hangs, not a measure of speed.
    testTimeout: 60_000,
  },
})
