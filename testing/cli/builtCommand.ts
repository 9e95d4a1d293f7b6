import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join, resolve } from 'pathe'
import { build } from 'vite'
import { afterAll, beforeAll } from 'vitest'

const PROJECT = resolve(import.meta.dirname, '../..')
/** A guard against hangs, as a test's own limit is. */
const BUILD_TIMEOUT_MS = 60_000

/** Builds the command for the tests of one file or suite. Gives a way to ask for its script's path. */
export function builtCommand() {
  let outDir = ''
  beforeAll(async () => {
    // Inside the project, where it finds its dependencies.
    mkdirSync(join(PROJECT, 'dist'), { recursive: true })
    outDir = mkdtempSync(join(PROJECT, 'dist/test-'))
    await build({ root: PROJECT, configFile: join(PROJECT, 'vite.cli.config.ts'), logLevel: 'warn', build: { outDir } })
  }, BUILD_TIMEOUT_MS)
  afterAll(() => rmSync(outDir, { recursive: true }))
  return () => join(outDir, 'cli.cjs')
}
