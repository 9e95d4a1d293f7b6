// What the user does to the workspace's files. Each reports its own problems and outcome, and never rejects.

import pLimit from 'p-limit'
import { basename, dirname, join } from 'pathe'
import { InputError } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { reversed, type FileMove } from '#shared/project/moves'
import { call, runJob } from '../bridge/call'
import { moveOnDisk } from '../documents/movedFiles'
import { attempt, report, showStatus } from '../notices/notices'
import { useWorkspace, workspaceFolder } from '../workspace/workspace'

const TOPIC = 'files'

/** Each is what one gesture moved. */
let done: FileMove[][] = []

/** A new name shows before its move has ended, and an undo must not overtake that move. */
const inTurn = pLimit(1)

useWorkspace.subscribe(({ folder }, before) => {
  if (folder !== before.folder) done = []
})

/** Resolves to the new path. */
export function renamePath(from: string, name: string): Promise<string | null> {
  return inWorkspace(null, async (folder) => {
    if (/[/\\]|^\.+$/.test(name)) throw new InputError('', 'move.badName', { name })
    const [to = null] = await inTurn(move, folder, [{ from, to: join(dirname(from), name) }])
    return to
  })
}

/** Resolves to the new paths: none when it failed. */
export function movePaths(paths: string[], into: string): Promise<string[]> {
  const moves = paths.map((from) => ({ from, to: join(into, basename(from)) }))
  return inWorkspace([], (folder) => inTurn(move, folder, moves))
}

export function canUndoMove(): boolean {
  return done.length + inTurn.activeCount > 0
}

/** Resolves to the paths that are back. */
export function undoMove(): Promise<string[]> {
  async function moveBack(folder: string): Promise<string[]> {
    const last = done.at(-1)
    if (!last) return []
    const paths = await move(folder, reversed(last), [])
    done.pop()
    return paths
  }
  return inWorkspace([], (folder) => inTurn(moveBack, folder))
}

/** Without a folder to go `into`, each copy is beside its original. Resolves to the copies. */
export async function duplicatePaths(paths: string[], into?: string): Promise<string[]> {
  const copies: string[] = []
  await inWorkspace(undefined, async (folder) => {
    for (const path of paths)
      copies.push(await runJob(t('move.duplicating'), 'duplicateFile', { folder, path, into: into ?? dirname(path) }))
    showStatus(t('move.duplicated', { count: copies.length, name: basename(copies[0] ?? '') }))
  })
  return copies
}

/** Resolves to the new folder. */
export function newFolder(parent: string, name: string): Promise<string | null> {
  const path = join(parent, name)
  return inWorkspace(null, (folder) => call('makeFolder', { folder, path }).then(() => path))
}

export async function inWorkspace<Result>(failed: Result, work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = workspaceFolder()
  let result = failed
  report([], TOPIC)
  if (folder !== undefined) await attempt(async () => (result = await work(folder)), TOPIC)
  return result
}

async function move(folder: string, wanted: FileMove[], history = done): Promise<string[]> {
  const { moves, repaired } = await moveOnDisk('moveFiles', folder, wanted)
  const [first] = moves
  if (!first) return []
  history.push(moves)
  const name = basename(first.from)
  const what =
    dirname(first.from) === dirname(first.to)
      ? t('move.renamed', { name, to: basename(first.to) })
      : t('move.moved', { name, count: moves.length, to: basename(dirname(first.to)) })
  showStatus(repaired.length > 0 ? `${what} ${t('move.repaired', { count: repaired.length })}` : what)
  return moves.map(({ to }) => to)
}
