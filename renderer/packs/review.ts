import { createStore, type StoreApi } from 'zustand'
import { Cancelled, InputError, toProblem, type Problem } from '#shared/base/problems'
import type { AnimationId, Sprite } from '#shared/sprite/model'
import type { Pack } from '../documents/packs'
import { allAnimationsOf, draftOf, editEachChosen, type Choice, type SpriteDraft } from './drafts'

interface ReviewState {
  drafts: SpriteDraft[]
  /** For undo, oldest first. */
  past: SpriteDraft[][]
  /** The sprites whose animations are listed, in the order that they were picked. */
  selected: string[]
  /** The sprite that is kept in view, and that the arrow keys move from. */
  cursor: string | undefined
  chosen: Choice
  isBusy: boolean
  failure: Problem | null
}

export type ReviewStore = StoreApi<ReviewState>

export function createReview(pack: Pack): ReviewStore {
  const drafts =
    pack.kind === 'found'
      ? pack.sprites.map(({ name, content }) => draftOf(name, content))
      : pack.tabs.map(({ id, document: { name, content } }) => ({ id, name, content, isTicked: true }))
  const selected = pack.kind === 'open' ? [pack.active.id] : []
  return createStore<ReviewState>(() => ({
    drafts,
    past: [],
    selected,
    cursor: selected[0],
    chosen: new Map(),
    isBusy: false,
    failure: null,
  }))
}

/** One undo step. An edit that is refused changes nothing, and says why. */
export function editDrafts(review: ReviewStore, edit: (drafts: SpriteDraft[]) => SpriteDraft[]): void {
  const { drafts, past } = review.getState()
  try {
    showDrafts(review, edit(drafts), [...past, drafts])
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    review.setState({ failure: toProblem(error, '') })
  }
}

type Setting = (sprite: Sprite, id: AnimationId) => Sprite

/** What was set for the whole pack, by the drafts that it gave. So it is undone with them. */
const settingsForAll = new WeakMap<SpriteDraft[], Setting>()

/** Sets the frame rate or the mode of the animations in scope. */
export function applySetting(review: ReviewStore, setting: Setting): void {
  const scope = scopeOf(review.getState())
  editDrafts(review, (drafts) => {
    const edited = editEachChosen(drafts, scope, setting)
    const isCovered = ({ id, content }: SpriteDraft): boolean => scope.get(id)?.length === content.animations.length
    if (drafts.filter(({ isTicked }) => isTicked).every(isCovered)) settingsForAll.set(edited, setting)
    return edited
  })
}

/** For sprites that join the pack later. */
export function withSettingsForAll(review: ReviewStore, added: SpriteDraft[]): SpriteDraft[] {
  const { past, drafts } = review.getState()
  const settings = [...past, drafts].flatMap((each) => settingsForAll.get(each) ?? [])
  return settings.reduce((result, setting) => editEachChosen(result, allAnimationsOf(result), setting), added)
}

export function changeDraft(review: ReviewStore, id: string, change: Partial<SpriteDraft>): void {
  editDrafts(review, (drafts) => drafts.map((draft) => (draft.id === id ? { ...draft, ...change } : draft)))
}

export function undoEdit(review: ReviewStore): void {
  const { past } = review.getState()
  const drafts = past.at(-1)
  if (drafts) showDrafts(review, drafts, past.slice(0, -1))
}

export function selectDrafts(review: ReviewStore, selected: string[]): void {
  review.setState(({ cursor }) => ({ selected, cursor: selected[0] ?? cursor, chosen: new Map() }))
}

/** What an edit applies to: the chosen animations, or else all of the selected sprites', or else of the ticked ones'. */
export function scopeOf({ drafts, selected, chosen }: ReviewState): Choice {
  if (chosen.size > 0) return chosen
  const ids = new Set(selected)
  return allAnimationsOf(drafts.filter(({ id, isTicked }) => (ids.size > 0 ? ids.has(id) : isTicked)))
}

/** Nothing else can be edited meanwhile. A failure shows in the review, which covers the list of problems. */
export async function whileBusy(review: ReviewStore, work: () => Promise<void>): Promise<void> {
  review.setState({ isBusy: true, failure: null })
  try {
    await work()
  } catch (error) {
    if (!(error instanceof Cancelled)) review.setState({ failure: toProblem(error, '') })
  } finally {
    review.setState({ isBusy: false })
  }
}

function showDrafts(review: ReviewStore, drafts: SpriteDraft[], past: SpriteDraft[][]): void {
  const { selected, chosen } = review.getState()
  const present = allAnimationsOf(drafts)
  const remaining = Array.from(
    chosen,
    ([id, ids]) => [id, ids.filter((each) => present.get(id)?.includes(each))] as const,
  )
  review.setState({
    drafts,
    past,
    selected: selected.filter((id) => present.has(id)),
    chosen: new Map(remaining.filter(([, ids]) => ids.length > 0)),
    failure: null,
  })
}
