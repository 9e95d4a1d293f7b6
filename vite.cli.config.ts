import { defineConfig } from 'vite'
import { embedPlayers } from './scripts/players/embedPlayers.mjs'

// One file, but for what is loaded on demand. Loading the libraries' own files one by one would double the start-up.
export default defineConfig({
  plugins: [embedPlayers()],
  publicDir: false,
  ssr: { noExternal: true, external: ['@napi-rs/image'] },
  build: {
    ssr: 'electron/cli/main.ts',
    target: 'node20',
    minify: true,
    outDir: 'dist',
    license: { fileName: 'cli/licenses.md' },
    // The runtime is built into the same folder.
    emptyOutDir: false,
    rolldownOptions: {
      output: { entryFileNames: 'cli.js', chunkFileNames: 'cli/[name].js', banner: '#!/usr/bin/env node' },
    },
  },
})
