import { defineConfig } from 'vite'
import { embedPlayers } from './scripts/players/embedPlayers.mjs'

// One file behind its launcher, but for what is loaded on demand. Loading the libraries' own files one by one would double the start-up,
// and as a module it would load far more of Node than it uses.
export default defineConfig({
  plugins: [embedPlayers()],
  publicDir: false,
  ssr: { noExternal: true, external: ['@napi-rs/image'] },
  build: {
    ssr: true,
    target: 'node20',
    minify: true,
    outDir: 'dist',
    license: { fileName: 'cli/licenses.md' },
    // The runtime is built into the same folder.
    emptyOutDir: false,
    rolldownOptions: {
      input: { cli: 'electron/cli/launch.ts', 'cli/main': 'electron/cli/main.ts' },
      output: {
        format: 'cjs',
        // Text with any Hangul in it takes two bytes a character, and several times as long to read.
        minify: { codegen: { asciiOnly: true } },
        entryFileNames: '[name].cjs',
        chunkFileNames: 'cli/[name].cjs',
        banner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : ''),
        // Code that launch.ts has compiled cannot use `import()`.
        dynamicImportInCjs: false,
      },
    },
  },
})
