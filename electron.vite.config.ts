import { resolve } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import { embedPlayers } from './scripts/players/embedPlayers.mjs'

const license = { fileName: 'licenses.txt' }

export default defineConfig({
  main: {
    plugins: [embedPlayers()],
    // All but package.json's `dependencies` is bundled: loading the libraries' files one by one would slow the launch.
    // As a module, it would have each of its threads load far more of Node than it uses.
    build: { license, minify: true, rollupOptions: { input: 'electron/main/index.ts', output: { format: 'cjs' } } },
  },
  preload: {
    // A sandboxed preload cannot be a module.
    build: { rollupOptions: { input: 'electron/preload.ts', output: { format: 'cjs' } } },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    resolve: { alias: { 'node:stream': resolve('renderer/nodeStream.ts') } },
    build: {
      license,
      minify: true,
      chunkSizeWarningLimit: 2000,
      // The hint has V8 compile it all at once, off the page's thread, and keep the result for the next launch.
      rollupOptions: { input: resolve('renderer/index.html'), output: { postBanner: '//# allFunctionsCalledOnLoad' } },
    },
    // The page is served from our own protocol, so it cannot work out where the dev server is.
    server: { hmr: { protocol: 'ws', host: 'localhost' } },
  },
})
