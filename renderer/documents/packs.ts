import { create } from 'zustand'
import { newId } from '#shared/base/ids'
import type { Problem } from '#shared/base/problems'
import type { NamedDocument } from '#shared/project/documents'
import type { KeptReview } from '#shared/project/recovery/session'
import type { Sprite } from '#shared/sprite/model'
import { workspaceFolder } from '../workspace/workspace'
import type { Tab } from './Tab'

export type KeptDrafts = KeptReview['drafts']

/** Sprites to look over together: those that a folder gave, or those that are open. */
export type Pack = {
  id: string
  workspace: string | undefined
  /** What had been made of them before a crash. */
  kept?: KeptDrafts
} & (
  | { kind: 'found'; folder: string; sprites: NamedDocument<Sprite>[]; problems: Problem[] }
  | { kind: 'open'; tabs: Tab<Sprite>[]; active: Tab<Sprite> }
)

/** The first is under review, and the others wait their turn. */
export const usePacks = create<{ packs: Pack[] }>(() => ({ packs: [] }))

export function spritesAmong(documents: NamedDocument[]): NamedDocument<Sprite>[] {
  return documents.flatMap(({ content, ...rest }) => (content.kind === 'sprite' ? { ...rest, content } : []))
}

export function reviewFound(
  folder: string,
  sprites: NamedDocument<Sprite>[],
  problems: Problem[],
  kept?: KeptDrafts,
): void {
  const waiting = usePacks.getState().packs.find((pack) => pack.kind === 'found' && pack.folder === folder)
  if (waiting && !kept) return
  // The launch that brings a review back may have been asked to open its folder too.
  if (waiting) closePack(waiting)
  addPack({ id: newId(), workspace: workspaceFolder(), kind: 'found', folder, sprites, problems, kept })
}

export function reviewOpen(tabs: Tab<Sprite>[], active: Tab<Sprite>, kept?: KeptDrafts): void {
  addPack({ id: newId(), workspace: workspaceFolder(), kind: 'open', tabs, active, kept })
}

export function closePack(closed: Pack): void {
  usePacks.setState(({ packs }) => ({ packs: packs.filter((pack) => pack !== closed) }))
}

function addPack(pack: Pack): void {
  usePacks.setState(({ packs }) => ({ packs: [...packs, pack] }))
}
