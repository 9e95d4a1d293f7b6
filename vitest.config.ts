import { defineConfig } from 'vitest/config'
import { embedPlayers } from './scripts/players/embedPlayers.mjs'

export default defineConfig({
  plugins: [embedPlayers()],
  test: {
    include: ['{shared,electron,renderer,scripts}/**/*.test.ts'],
    setupFiles: ['testing/seedProperties.ts'],
    // No test mocks a module, and loading them all again for each file would take longer than the tests.
    isolate: false,
    unstubEnvs: true,
    maxWorkers: '100%',
    // A guard against hangs, not a measure of speed.
    testTimeout: 60_000,
  },
})
