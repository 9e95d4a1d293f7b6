import { defineConfig } from 'vite'

// One file of our own code. Dependencies stay outside it, since one of them is native.
export default defineConfig({
  publicDir: false,
  ssr: { external: true },
  build: {
    ssr: 'electron/cli/main.ts',
    target: 'node20',
    outDir: 'dist',
    // The runtime is built into the same folder.
    emptyOutDir: false,
    rolldownOptions: { output: { entryFileNames: 'cli.js', banner: '#!/usr/bin/env node' } },
  },
})
