import { existsSync } from 'node:fs'
import { resolve } from 'pathe'

const root = process.env.FRAMEFALL_CORPUS ?? resolve(import.meta.dirname, '../../shared/corpus')

/** Other people's real files, which are kept outside the project. Tests that read them skip without them. */
export const hasCorpus = existsSync(root)
export const corpusPath = (...parts: string[]) => resolve(root, ...parts)

if (!hasCorpus) console.warn('Skipping the tests that read real files: set FRAMEFALL_CORPUS to their folder.')
