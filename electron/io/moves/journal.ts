// A move is written down before its first step, and each step can be taken again. So any run can finish it.

import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { difference } from 'es-toolkit'
import { basename, dirname, join } from 'pathe'
import { z } from 'zod'
import { relative, resolve } from '#shared/base/paths'
import { describeProblem, InputError, toProblem, warning, type Problem } from '#shared/base/problems'
import { decodeText } from '#shared/base/text/decodeText'
import { MANIFEST_NAME } from '#shared/document/exportTarget'
import { readTagged } from '#shared/document/gate'
import { documentKindOf } from '#shared/project/documents'
import { pathsAfter, reversed, type FileMove } from '#shared/project/moves'
import { isConfigFile } from '#shared/project/workspace/config'
import { requireAllowed } from '../allowedFolders'
import { onDisk } from '../diskError'
import { logMoves } from '../fileHistory'
import { fingerprintOfBytes } from '../fingerprint'
import { namesIn } from '../listFiles'
import { readInput } from '../readInput'
import { fingerprintAfter, havingFingerprint, rewrite, takeBack, writeRewrites } from '../rewrites'
import { followInLedgers } from '../unpack/ledger'
import { claimFolder, ensureFolder, renamePatiently, syncFolder, writeAtomically } from '../writeAtomically'
import { archivesIn } from './archives'
import { refuseOutside } from './refusals'

export const JOURNAL_NAME = '.framefall-move.json'
export const GIT_IGNORE = '.gitignore'
const TAG = { format: 'framefall.move', version: 1 }

/** A rewrite's file is where it is after the move. */
const schema = z.object({ moves: z.array(z.object({ from: z.string(), to: z.string() })), rewrites: z.array(rewrite) })

export type Plan = z.infer<typeof schema>

/** Runs work that changes a workspace's files, after any other run's, and after finishing one that was killed. */
export async function withWorkspaceLock<Result>(
  workspace: string,
  work: (finished: Problem[]) => Promise<Result>,
): Promise<Result> {
  if (!existsSync(workspace)) throw new InputError(workspace, 'files.missing')
  const release = await claimFolder(workspace)
  try {
    return await work(await finishJournal(workspace))
  } finally {
    await release()
  }
}

/** Finishes any killed move in the workspaces that these paths lie in, and says so, or why it could not. */
export async function finishMoves(paths: string[]): Promise<Problem[]> {
  const folders = new Set(paths)
  for (const folder of folders) folders.add(dirname(folder))
  const problems: Problem[] = []
  for (const folder of folders) {
    if (!existsSync(join(folder, JOURNAL_NAME))) continue
    problems.push(
      ...(await withWorkspaceLock(folder, async (finished) => finished).catch((error) => [toProblem(error, folder)])),
    )
  }
  return problems
}

/** All of it, or else none: what the disk refuses halfway is undone. */
export async function carryOut(workspace: string, plan: Plan): Promise<void> {
  const before = pathsAfter(reversed(plan.moves))
  const originals = new Map<string, Buffer>()
  for (const { file, fingerprint } of plan.rewrites) {
    const bytes = await readInput(existsSync(file) ? file : before(file))
    if (fingerprintOfBytes(bytes) !== fingerprint) throw new InputError(file, 'move.changedMeanwhile')
    originals.set(file, bytes)
  }
  const journal = join(workspace, JOURNAL_NAME)
  await writeAtomically(
    journal,
    JSON.stringify({ ...TAG, ...withPlanPaths(plan, (path) => relative(workspace, path)) }),
  )
  const pending = plan.moves.filter(isPending)
  try {
    await takeSteps(workspace, plan)
  } catch (error) {
    await takeBack(plan.rewrites, originals)
    await renameAll(reversed(pending), workspace)
    await rm(journal)
    throw error
  }
  await rm(journal)
}

async function finishJournal(workspace: string): Promise<Problem[]> {
  const journal = join(workspace, JOURNAL_NAME)
  if (!existsSync(journal)) return []
  try {
    const stored = readTagged(decodeText(await readInput(journal), journal), journal, TAG, schema)
    const plan = withPlanPaths(stored, (path) => resolve(workspace, path))
    await takeSteps(workspace, plan)
    const done = await havingFingerprint(plan.rewrites, fingerprintAfter)
    await onDisk(journal, () => rm(journal))
    return [
      ...plan.moves.map(({ from, to }) => warning(to, 'move.finished', { from: relative(workspace, from) })),
      ...difference(plan.rewrites, done).map(({ file }) => warning(file, 'move.changedSince')),
    ]
  } catch (error) {
    throw new InputError(journal, 'move.notFinished', { cause: describeProblem(toProblem(error, '')) })
  }
}

/** A journal may have come with a download, so each step is checked as it is taken. */
async function takeSteps(workspace: string, { moves, rewrites }: Plan): Promise<void> {
  await renameAll(moves, workspace)
  for (const { file } of rewrites) {
    const isBeside = basename(file) === MANIFEST_NAME || file === join(workspace, GIT_IGNORE)
    if (isBeside) await requireAllowed({ namedBy: file, workspace, folder: file })
    else if (documentKindOf(file) ?? isConfigFile(file)) refuseOutside([file], workspace)
    else throw new InputError(file, 'app.notADocument')
  }
  await writeRewrites(await havingFingerprint(rewrites, ({ fingerprint }) => fingerprint))
  await followInLedgers(await archivesIn(rewrites.map(({ file }) => file)), moves)
  logMoves(moves)
}

async function renameAll(moves: FileMove[], workspace: string): Promise<void> {
  for (const { from, to } of moves) {
    refuseOutside([to], workspace)
    if (!isPending({ from, to })) continue
    refuseOutside([from], workspace)
    await onDisk(dirname(to), async () => ensureFolder(dirname(to)))
    await onDisk(from, () => renamePatiently(from, to))
  }
  for (const folder of new Set(moves.flatMap(({ from, to }) => [dirname(from), dirname(to)]))) await syncFolder(folder)
}

/** By the names in the folders, since some disks find a file under any case. */
function isPending({ from, to }: FileMove): boolean {
  const isThere = (path: string): boolean => existsSync(path) && namesIn(dirname(path)).includes(basename(path))
  return isThere(from) && !isThere(to)
}

function withPlanPaths({ moves, rewrites }: Plan, convert: (path: string) => string): Plan {
  return {
    moves: moves.map(({ from, to }) => ({ from: convert(from), to: convert(to) })),
    rewrites: rewrites.map((each) => ({ ...each, file: convert(each.file) })),
  }
}
