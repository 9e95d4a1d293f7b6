// Bundles the benchmark first: Vite's module runner reads each import through a getter, which would be timed too.
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'vite'

const outDir = await mkdtemp(join(tmpdir(), 'framefall-bench-'))
try {
  await build({
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true },
    build: {
      ssr: join(import.meta.dirname, 'main.mjs'),
      outDir,
      emptyOutDir: false,
      rollupOptions: { output: { entryFileNames: 'main.mjs' } },
    },
  })
  await import(pathToFileURL(join(outDir, 'main.mjs')).href)
} finally {
  await rm(outDir, { recursive: true })
}
