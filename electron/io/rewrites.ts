// Several documents cannot be replaced in one step. So their texts are written down first, and any run can finish.

import { rm } from 'node:fs/promises'
import { difference } from 'es-toolkit'
import { dirname, join } from 'pathe'
import { z } from 'zod'
import { newId } from '#shared/base/ids'
import { toProblem, warning, type Problem, type Progress } from '#shared/base/problems'
import { fingerprintOf, fingerprintOfBytes } from './fingerprint'
import { namesIn } from './listFiles'
import { readState } from './stateFolder'
import { sweepPartialFiles, writeAtomically, writeTogether } from './writeAtomically'

export const rewrite = z.object({
  file: z.string(),
  /** Of what it held when `text` was made. Null for a new file. */
  fingerprint: z.string().nullable(),
  text: z.string(),
})

export type Rewrite = z.infer<typeof rewrite>

const JOURNAL = '.rewrites'

/** All or none. If the process dies meanwhile, `finishRewrites` writes the rest from what is left in `journals`. */
export async function rewriteTogether(rewrites: Rewrite[], journals: string, progress?: Progress): Promise<void> {
  const journal = join(journals, newId() + JOURNAL)
  await writeAtomically(journal, JSON.stringify(rewrites))
  try {
    await writeRewrites(rewrites, progress)
  } finally {
    await rm(journal, { force: true })
  }
}

/** Says what it has finished, or why it could not. A file that has changed since is left as it is. */
export async function finishRewrites(journals: string): Promise<Problem[]> {
  const problems: Problem[] = []
  for (const name of namesIn(journals).filter((each) => each.endsWith(JOURNAL))) {
    const journal = join(journals, name)
    const rewrites = readState(journal, z.array(rewrite)) ?? []
    try {
      for (const folder of new Set(rewrites.map(({ file }) => dirname(file)))) sweepPartialFiles(folder)
      await writeRewrites(await havingFingerprint(rewrites, ({ fingerprint }) => fingerprint))
      const done = await havingFingerprint(rewrites, fingerprintAfter)
      problems.push(
        ...done.slice(0, 1).map(({ file }) => warning(file, 'recovery.saveFinished')),
        ...difference(rewrites, done).map(({ file }) => warning(file, 'recovery.changedSince')),
      )
      await rm(journal, { force: true })
    } catch (error) {
      problems.push(warning(rewrites[0]?.file ?? journal, 'recovery.saveNotFinished'), toProblem(error, ''))
    }
  }
  return problems
}

export function writeRewrites(rewrites: Rewrite[], progress?: Progress): Promise<void> {
  return writeTogether(
    rewrites.map(({ file, text }) => ({ path: file, content: text })),
    progress,
  )
}

export function fingerprintAfter({ text }: Pick<Rewrite, 'text'>): string {
  return fingerprintOfBytes(Buffer.from(text))
}

export async function havingFingerprint(
  rewrites: Rewrite[],
  expected: (rewrite: Rewrite) => string | null,
): Promise<Rewrite[]> {
  const matching: Rewrite[] = []
  for (const each of rewrites) if ((await fingerprintOf(each.file)) === expected(each)) matching.push(each)
  return matching
}
