// Several documents cannot be replaced in one step. So their texts are written down first, and any run can finish.

import { rm } from 'node:fs/promises'
import { difference } from 'es-toolkit'
import { basename, dirname, extname, join } from 'pathe'
import { z } from 'zod'
import { newId } from '#shared/base/ids'
import { toProblem, warning, type Problem, type Progress } from '#shared/base/problems'
import { fingerprintOf, fingerprintOfBytes } from './fingerprint'
import { namesIn } from './listFiles'
import { bytesOf } from './readInput'
import { readState } from './stateFolder'
import { renamePatiently, sweepPartialFiles, writeAtomically, writeTogether } from './writeAtomically'

export const rewrite = z.object({
  file: z.string(),
  /** Of what it held when `text` was made. Null for a new file. */
  fingerprint: z.string().nullable(),
  text: z.string(),
})

export type Rewrite = z.infer<typeof rewrite>

/** The second holds what one start could not write, for the next and last try. */
const [JOURNAL, RETRIED] = ['.rewrites', '.retried']

/** All or none. If the process dies meanwhile, `finishRewrites` writes the rest from what is left in `journals`. */
export async function rewriteTogether(rewrites: Rewrite[], journals: string, progress?: Progress): Promise<void> {
  const originals = new Map<string, Buffer | null>()
  for (const { file } of rewrites) originals.set(file, await bytesOf(file))
  const journal = join(journals, newId() + JOURNAL)
  await writeAtomically(journal, JSON.stringify(rewrites))
  try {
    await writeRewrites(rewrites, progress)
  } catch (error) {
    await takeBack(rewrites, originals)
    throw error
  } finally {
    await rm(journal, { force: true })
  }
}

/** For when the disk has refused one, perhaps after replacing others. */
export async function takeBack(rewrites: Rewrite[], originals: Map<string, Buffer | null>): Promise<void> {
  const written = await havingFingerprint(rewrites, fingerprintAfter)
  await writeTogether(written.map(({ file }) => ({ path: file, content: originals.get(file) ?? null })))
}

/** Says what it has finished, or why it could not. A file that has changed since is left as it is. */
export async function finishRewrites(journals: string): Promise<Problem[]> {
  const problems: Problem[] = []
  for (const name of namesIn(journals).filter((each) => [JOURNAL, RETRIED].includes(extname(each)))) {
    const journal = join(journals, name)
    problems.push(...(await finish(journal).catch((error: unknown) => [toProblem(error, journal)])))
  }
  return problems
}

async function finish(journal: string): Promise<Problem[]> {
  const rewrites = readState(journal, z.array(rewrite)) ?? []
  for (const folder of new Set(rewrites.map(({ file }) => dirname(file)))) sweepPartialFiles(folder)
  const [refused, changed] = [new Map<Rewrite, Problem>(), new Set<Rewrite>()]
  for (const each of rewrites) {
    try {
      const now = await fingerprintOf(each.file)
      if (now === each.fingerprint) await writeRewrites([each])
      else if (now !== fingerprintAfter(each)) changed.add(each)
    } catch (error) {
      refused.set(each, toProblem(error, each.file))
    }
  }
  const problems = Array.from(changed, ({ file }) => warning(file, 'recovery.changedSince'))
  if (refused.size > 0) return [...problems, ...(await putOff([...refused.keys()], journal)), ...refused.values()]
  await rm(journal, { force: true })
  const done = difference(rewrites, [...changed]).filter(({ file }) => dirname(file) !== dirname(journal))
  return [...done.slice(0, 1).map(({ file }) => warning(file, 'recovery.saveFinished')), ...problems]
}

/** Until the next start. After that each text is set aside, so that the user is not warned for ever. */
async function putOff(rewrites: Rewrite[], journal: string): Promise<Problem[]> {
  const stem = join(dirname(journal), basename(journal, extname(journal)))
  if (extname(journal) === JOURNAL) {
    await writeAtomically(journal, JSON.stringify(rewrites))
    await renamePatiently(journal, stem + RETRIED)
    return rewrites.map(({ file }) => warning(file, 'recovery.saveNotFinished'))
  }
  const copies = rewrites.map((each, index) => ({ ...each, copy: join(`${stem}-${index}`, basename(each.file)) }))
  await writeTogether(copies.map(({ copy, text }) => ({ path: copy, content: text })))
  await rm(journal)
  return copies.map(({ file, copy }) => warning(file, 'recovery.saveGivenUp', { copy }))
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
