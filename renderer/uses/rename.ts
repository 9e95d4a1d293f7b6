// Renames that reach beyond one sprite. Each is one undo step of the tab that it was made in.

import { t } from '#shared/messages/translate'
import type { Sprite } from '#shared/sprite/model'
import {
  clashIn,
  hasOldName,
  namesakesOf,
  renaming,
  type KeyedSprite,
  type Namesake,
  type Rename,
} from '#shared/uses/rename'
import { editWorkspace } from '../documents/editWorkspace'
import { documentStore, type Tab } from '../documents/Tab'
import { workspaceDocuments } from '../documents/workspaceDocuments'
import { report, showStatus, type Notice } from '../notices/notices'
import { keyOf, shownPath } from './documentKeys'
import { chooseSprites } from './RenameDialog'

const TOPIC = 'rename'

let isOfferStale: (() => boolean) | undefined

documentStore.subscribe(() => isOfferStale?.() && withdrawOffer())

/** Renames an animation along with whatever plays it, and offers the same to the other sprites. */
export async function renameAnimationAndUses(tab: Tab<Sprite>, from: string, to: string): Promise<void> {
  const rename: Rename = { kind: 'animation', from, to }
  await renameIn([homeOf(tab)], rename, tab)
  await offerRename(tab, rename)
}

/** Renames all that have the old name in this sprite. If other sprites have it too, it first asks which of them. */
export async function renameEverywhere(tab: Tab<Sprite>, rename: Rename): Promise<void> {
  if (clashIn(tab.content, rename) === 'taken') {
    const file = tab.document.file ?? ''
    isOfferStale = undefined
    return report([{ severity: 'error', file, key: 'uses.taken_socket', values: { ...rename } }], TOPIC)
  }
  await askAndRename(tab, rename, [homeOf(tab)])
}

/** For after a rename in one sprite. Once the old name is gone from it, a notice offers the sprites that still have it. */
export async function offerRename(tab: Tab<Sprite>, rename: Rename): Promise<void> {
  const isUndone = (): boolean => hasOldName(tab.content, rename) || !documentStore.has(tab.source)
  const others = isUndone() ? [] : await namesakes(tab, rename)
  if (others.length === 0 || isUndone()) return withdrawOffer()
  const parted = others.filter(({ isInStep }) => isInStep).map(({ key }) => shownPath(key))
  const notice: Notice = {
    file: '',
    ...(parted.length > 0
      ? { severity: 'warning', key: 'uses.outOfStep' }
      : { severity: 'info', key: 'uses.namesakes' }),
    values: { ...rename, count: others.length, names: parted.join(', ') },
    offers: [{ label: 'uses.renameThere', accept: () => askAndRename(tab, rename, []) }],
  }
  report([notice], TOPIC)
  isOfferStale = isUndone
}

/** Throws `Cancelled` when the user does not go on. */
async function askAndRename(tab: Tab<Sprite>, rename: Rename, certain: KeyedSprite[]): Promise<void> {
  const others = await namesakes(tab, rename)
  const chosen = others.length === 0 ? [] : await chooseSprites(rename, others, certain.length)
  await renameIn([...certain, ...chosen], rename, tab)
  withdrawOffer()
}

function withdrawOffer(): void {
  isOfferStale = undefined
  report([], TOPIC)
}

async function renameIn(sprites: KeyedSprite[], rename: Rename, tab: Tab<Sprite>): Promise<void> {
  const edit = renaming(sprites, rename, homeOf(tab).key)
  const count = await editWorkspace((content, document) => edit({ key: keyOf(document), content }), tab)
  showStatus(t('uses.renamed', { ...rename, count }))
}

async function namesakes(tab: Tab<Sprite>, rename: Rename): Promise<Namesake[]> {
  const { all } = await workspaceDocuments()
  const documents = all.map((document) => ({ key: keyOf(document), content: document.content }))
  return namesakesOf(documents, homeOf(tab), rename)
}

function homeOf(tab: Tab<Sprite>): KeyedSprite {
  return { key: keyOf(tab.source), sprite: tab.content }
}
