import { defineConfig } from 'vitest/config'
import { embedPlayers } from './scripts/players/embedPlayers.mjs'

const ISOLATED = [
  '{renderer,electron/jobs}/**/*.test.ts',
  'electron/io/{driveRoot,readOnlyDisk,watch/FolderWatcher}.test.ts',
  'electron/sources/watch/WatchedExport.test.ts',
  'shared/adapters/pixi/game.test.ts',
]

export default defineConfig({
  plugins: [embedPlayers()],
  test: {
    projects: [
      // The window's modules hold its state, and these tests mock some.
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
      // Loading every module again for each file would take longer than the tests.
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['{shared,electron,scripts}/**/*.test.ts'],
          exclude: ISOLATED,
          isolate: false,
        },
      },
    ],
    setupFiles: ['testing/seedProperties.ts'],
    unstubEnvs: true,
    maxWorkers: '100%',
    // A guard against hangs, not a measure of speed.
    testTimeout: 180_000,
  },
})
