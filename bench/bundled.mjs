// Runs the benchmark in the named folder. It is bundled first:
// Vite's module runner reads each import through a getter, which would be timed too.
import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'vite'
import { embedPlayers } from '../scripts/players/embedPlayers.mjs'

// Inside the project, where the native codecs are found.
const out = join(import.meta.dirname, '../out')
await mkdir(out, { recursive: true })
const outDir = await mkdtemp(join(out, 'bench-'))
try {
  await build({
    configFile: false,
    plugins: [embedPlayers()],
    logLevel: 'warn',
    ssr: { noExternal: true, external: ['@napi-rs/image'] },
    build: {
      ssr: join(import.meta.dirname, process.argv[2], 'main.mjs'),
      outDir,
      emptyOutDir: false,
      rollupOptions: { output: { entryFileNames: 'main.mjs' } },
    },
  })
  await import(pathToFileURL(join(outDir, 'main.mjs')).href)
} finally {
  await rm(outDir, { recursive: true })
}
