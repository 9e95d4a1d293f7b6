import { defineConfig } from 'vite'
import { embedPlayers } from './scripts/players/embedPlayers.mjs'

// One file, but for what is loaded on demand. Loading the libraries' own files one by one would double the start-up,
// and as a module it would load far more of Node than it uses.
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
      output: {
        format: 'cjs',
        entryFileNames: 'cli.cjs',
        chunkFileNames: 'cli/[name].cjs',
        banner: '#!/usr/bin/env node',
      },
    },
  },
})
