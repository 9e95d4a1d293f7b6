// A room's name is its file's, so renaming it moves the file. The world's history holds a step for that all the same.

import weakMemoize from '@emotion/weak-memoize'
import pLimit from 'p-limit'
import { dirname, join } from 'pathe'
import { InputError } from '#shared/base/problems'
import { documentFileName } from '#shared/project/documents'
import { pathsAfter } from '#shared/project/moves'
import type { UndoStep } from '#shared/project/openDocument'
import type { Room, RoomId } from '#shared/world/model'
import { nameOfRoom } from '#shared/world/rooms'
import { call } from '../bridge/call'
import { moveOnDisk } from '../documents/movedFiles'
import { takenFiles } from '../documents/newFiles'
import { documentStore } from '../documents/Tab'
import { attempt } from '../notices/notices'
import { isInWorkspace, workspaceFolder } from '../workspace/workspace'
import type { WorldTab } from './view'

interface Renaming {
  id: RoomId
  from: string
  to: string
}

const inTurn = pLimit(1)

export async function renameRoom(tab: WorldTab, room: Room, typed: string): Promise<void> {
  const renaming = { id: room.id, from: nameOfRoom(room), to: typed.trim().normalize() }
  if (renaming.to === renaming.from) return
  // The step comes first: the new name shows before the move has ended, and may be undone at once.
  tab.edit((world) => ({ ...world }))
  const step = tab.source.past.at(-1)
  if (step) renamingsOf(tab).set(step, renaming)
  try {
    await moveFile(tab, renaming)
  } catch (error) {
    if (step) renamingsOf(tab).delete(step)
    throw error
  }
}

/** By the steps that stand for them. When undo or redo takes one, the file is moved back. */
const renamingsOf = weakMemoize((tab: WorldTab) => {
  const renamings = new WeakMap<UndoStep, Renaming>()
  tab.store.subscribe((now, before) => {
    for (const [from, to] of [
      ['past', 'future'],
      ['future', 'past'],
    ] as const) {
      const [taken, made] = [before[from].at(-1), now[to].at(-1)]
      // A new edit empties the future too, and takes nothing from it.
      const isTravel = now[from].length === before[from].length - 1 && made && isReverseOf(made, taken)
      const renaming = isTravel && taken && renamings.get(taken)
      if (!renaming) continue
      const back = { id: renaming.id, from: renaming.to, to: renaming.from }
      renamings.set(made, back)
      void attempt(() => moveFile(tab, back))
    }
  })
  return renamings
})

function isReverseOf(made: UndoStep, taken: UndoStep | undefined): boolean {
  return made.get(null)?.after === taken?.get(null)?.before
}

function moveFile(tab: WorldTab, { id, to: name }: Renaming): Promise<void> {
  return inTurn(async () => {
    const from = tab.content.rooms.find((room) => room.id === id)?.file
    if (from === undefined) return
    const [to, folder] = [join(dirname(from), documentFileName(name, 'map')), workspaceFolder()]
    if (documentStore.find(from)?.saved === null) {
      const taken = takenFiles().filter((file) => file !== from)
      const free = await call('placeDocument', { name, kind: 'map', art: from, taken })
      if (free !== to) throw new InputError(from, 'world.nameTaken', { name })
      documentStore.move(pathsAfter([{ from, to }]))
    } else if (folder !== undefined && isInWorkspace(from)) await moveOnDisk('moveFiles', folder, [{ from, to }])
    else throw new InputError(from, 'world.renameNeedsFolder')
  })
}
