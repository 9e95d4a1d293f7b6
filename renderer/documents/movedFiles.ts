// Open documents follow their files, and the workspace its folder, wherever those are moved.

import { debounce } from 'es-toolkit'
import pLimit from 'p-limit'
import { idsOf } from '#shared/base/collections'
import { relative } from '#shared/base/paths'
import type { FoundMoves, MoveReport } from '#shared/ipc/requests'
import { t } from '#shared/messages/translate'
import { descriptorOf, documentKindOf } from '#shared/project/documents'
import { pathsAfter, type FileMove } from '#shared/project/moves'
import { isDirty, type OpenDocument } from '#shared/project/openDocument'
import { withOriginPaths } from '#shared/project/recovery/session'
import { call, onMainEvent, runJob } from '../bridge/call'
import { attempt, dismiss, report, showStatus, useNotices, type Notice } from '../notices/notices'
import { isInWorkspace, relistFiles, useWorkspace, workspaceFolder } from '../workspace/workspace'
import { workspaceEditsDone } from './editWorkspace'
import { onFilesChanged, withOutsideChangesHeld } from './liveLinks'
import { betweenSaves, fingerprints, followOwnFile } from './ownFile'
import { whileMoving } from './recoveryCopies'
import { documentStore } from './Tab'
import { useTabs } from './tabs'
import { unpackWorkspace } from './unpack'

const TOPIC = 'moved files'
const SETTLE_MS = 400

/** So that a search never sees half of a move, or reports on a disk that a later one has seen. */
const moveLock = pLimit(1)

/** From now on, what is moved outside Framefall is looked for. Each search also notes the files, for the next. */
export function followMovedFiles(): void {
  const searchSoon = debounce(() => void attempt(findMovedFiles, TOPIC), SETTLE_MS)
  useWorkspace.subscribe(({ folder, files }, before) => {
    if (folder !== before.folder) report([], TOPIC)
    if (folder !== before.folder && folder !== null) void attempt(() => call('findWorkspace', { folder }))
    if (files !== before.files) searchSoon()
  })
  onMainEvent('filesChanged', ({ paths }) => {
    if (paths.some((path) => documentKindOf(path) ?? path === workspaceFolder())) searchSoon()
  })
  // Not every system tells a watcher that its own folder has moved.
  window.addEventListener('focus', () => void attempt(() => moveLock(followWorkspace), TOPIC))
}

/** Has the disk make or finish moves, which the open documents then follow. */
export function moveOnDisk(
  channel: 'moveFiles' | 'repairLinks',
  folder: string,
  moves: FileMove[],
): Promise<MoveReport> {
  async function move(): Promise<MoveReport> {
    const done = await runJob(t('move.moving'), channel, { folder, moves })
    follow(done.moves)
    return done
  }
  return moveLock(async () => {
    await workspaceEditsDone()
    const done = await withOutsideChangesHeld(() => betweenSaves(() => whileMoving(move)))
    // A file may have needed more than new paths, as when a sprite's frames were renamed.
    for (const file of done.repaired) {
      const open = documentStore.find(file)
      if (open) await attempt(() => followOwnFile(open))
    }
    await relistFiles(done.moves.flatMap(({ from, to }) => [from, to]))
    report(done.problems)
    return done
  })
}

/** Whether the file that it was read from is no longer there, and cannot be found either. */
export async function isGone(document: OpenDocument): Promise<boolean> {
  const isMissing = async ({ file } = document): Promise<boolean> =>
    file !== null && Boolean(fingerprints.get(document)) && (await call('fingerprint', { file })) === null
  if (!(await isMissing())) return false
  await findMovedFiles()
  return isMissing()
}

function findMovedFiles(): Promise<void> {
  return moveLock(async () => {
    const folder = await followWorkspace()
    if (folder === undefined) return
    const open = documentStore.documents
      .filter((document) => document.file === null || isDirty(document))
      .map(({ name, file, content }) => ({
        name,
        file,
        content: descriptorOf(content.kind).withoutBulk?.(content) ?? content,
      }))
    const own = documentStore.documents.flatMap((document) => {
      const [file, fingerprint] = [document.file, fingerprints.get(document)]
      return file && fingerprint && isInWorkspace(file) ? { file, fingerprint } : []
    })
    const found = await call('findMoved', { folder, open, fingerprints: own })
    if (folder !== workspaceFolder()) return
    follow(found.moves)
    report(offersToRepair(found, folder), TOPIC)
  })
}

/** Resolves to where it is now, if it is anywhere. */
async function followWorkspace(): Promise<string | undefined> {
  const from = workspaceFolder()
  const to = from === undefined ? from : await call('findWorkspace', { folder: from })
  if (from === undefined || from !== workspaceFolder() || to === undefined) return undefined
  if (to === null) report([{ severity: 'error', file: from, key: 'move.workspaceGone' }], TOPIC)
  else if (to !== from) {
    follow([{ from, to }])
    const recentFolders = useWorkspace.getState().recentFolders.map((each) => (each === from ? to : each))
    useWorkspace.setState({ folder: to, movedFrom: from, listing: new Map(), files: [], recentFolders })
    await Promise.all([relistFiles(), unpackWorkspace(to), call('openWorkspace', { folder: to })])
    const { notices } = useNotices.getState()
    dismiss(idsOf(notices.filter(({ file, key }) => file === from && key === 'files.missing')))
    // Files there may have been found missing before, if it has been moved back.
    onFilesChanged([to])
    showStatus(t('move.workspaceMoved', { to }))
  }
  return to ?? undefined
}

function follow(moves: FileMove[]): void {
  if (moves.length === 0) return
  const moved = pathsAfter(moves)
  for (const tab of useTabs.getState().tabs) tab.origin &&= withOriginPaths(tab.origin, moved)
  // Two documents cannot have one file, and the one that is open there may have unsaved work.
  const taken = new Set(documentStore.documents.flatMap((each) => (isDirty(each) && each.file) || []))
  documentStore.move((path) => (documentStore.find(path) && taken.has(moved(path)) ? path : moved(path)))
}

/** Saved files are not rewritten unasked, since whatever moved the others may be halfway, or about to put them back. */
function offersToRepair({ outdated }: FoundMoves, folder: string): Notice[] {
  const moves = [...new Set(outdated.flatMap((each) => each.moves))]
  const [first] = moves
  if (!first) return []
  async function accept(): Promise<void> {
    const { repaired } = await moveOnDisk('repairLinks', folder, moves)
    showStatus(t('move.repaired', { count: repaired.length }))
  }
  const values = { to: relative(folder, first.to), count: outdated.length, others: moves.length - 1 }
  const key = moves.length > 1 ? 'move.foundSeveral' : 'move.foundHere'
  return [{ severity: 'warning', file: first.from, key, values, offers: [{ label: 'move.repair', accept }] }]
}
