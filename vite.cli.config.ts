import { defineConfig } from 'vite'
import { embedPlayers } from './scripts/players/embedPlayers.mjs'

// Our own code in one file, but for what is loaded on demand. Dependencies stay outside it, since one of them is native.
export default defineConfig({
  plugins: [embedPlayers()],
  publicDir: false,
  ssr: { external: true },
  build: {
    ssr: 'electron/cli/main.ts',
    target: 'node20',
    outDir: 'dist',
    // The runtime is built into the same folder.
    emptyOutDir: false,
    rolldownOptions: {
      output: { entryFileNames: 'cli.js', chunkFileNames: 'cli/[name].js', banner: '#!/usr/bin/env node' },
    },
  },
})
