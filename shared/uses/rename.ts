import { compareNaturally, findNamed, foldName } from '../base/names'
import { documentsReferredTo, type Content } from '../project/documents'
import { isNameFree, renameAnimation } from '../sprite/edits/animations'
import type { Sprite } from '../sprite/model'
import { editedWithOriginal } from '../sprite/variant'
import { filesInStepWith, followAnimationRename } from './animations'
import type { Searched } from './findUses'
import { nameUses, renameInSprite, wouldSocketsCollide } from './names'
import type { DocumentKey, NameKind } from './subject'

export interface Rename {
  kind: NameKind | 'animation'
  from: string
  to: string
}

export interface KeyedSprite {
  key: DocumentKey
  sprite: Sprite
}

/** The sprite has the new name already. The two can become one name, or else it cannot be renamed at all. */
export type Clash = 'merges' | 'taken'

/** Another sprite that has the old name. */
export interface Namesake extends KeyedSprite {
  clash?: Clash
  /** It holds the renamed sprite or is held by it, and the two play together only while their names agree. */
  isInStep: boolean
}

export function hasOldName(sprite: Sprite, { kind, from }: Rename): boolean {
  return kind === 'animation'
    ? findNamed(sprite.animations, from) !== undefined
    : nameUses(sprite, kind, from).length > 0
}

export function clashIn(sprite: Sprite, { kind, from, to }: Rename): Clash | undefined {
  if (kind === 'animation')
    return isNameFree(sprite, findNamed(sprite.animations, from)?.id ?? '', to) ? undefined : 'taken'
  if (kind === 'socket' && wouldSocketsCollide(sprite, from, to)) return 'taken'
  return nameUses(sprite, kind, to).length > 0 ? 'merges' : undefined
}

/**
 * An edit for every document: it makes the rename in these sprites, given as they were before, and repairs what refers
 * to them. One in which the new name is taken is left alone. `home` is a sprite that has had the rename already.
 */
export function renaming(sprites: KeyedSprite[], rename: Rename, home?: DocumentKey): (document: Searched) => Content {
  const { kind, from, to } = rename
  const renamed = sprites.filter(({ sprite }) => clashIn(sprite, rename) !== 'taken')
  const animations = renamed.flatMap(({ key, sprite }) => {
    const name = kind === 'animation' && findNamed(sprite.animations, from)?.name
    return name ? { file: key, sprite, name } : []
  })
  const keys = new Set(renamed.map(({ key }) => key))
  function inSprite(sprite: Sprite): Sprite {
    const original = sprite.variantOf?.file
    const isShared = original !== undefined && (original === home || keys.has(original))
    return isShared ? editedWithOriginal(sprite, (each) => renameIn(each, rename)) : renameIn(sprite, rename)
  }
  function repaired<Of extends Content>(content: Of): Of {
    const used = new Set(animations.length > 0 ? documentsReferredTo(content) : [])
    return animations.reduce(
      (now, each) => (used.has(each.file) ? (followAnimationRename(now, each, to) as Of) : now),
      content,
    )
  }
  return ({ key, content }) =>
    content.kind === 'sprite'
      ? editedWithOriginal(keys.has(key) ? inSprite(content) : content, repaired)
      : repaired(content)
}

function renameIn(sprite: Sprite, { kind, from, to }: Rename): Sprite {
  if (kind !== 'animation') return renameInSprite(sprite, kind, from, to)
  const animation = findNamed(sprite.animations, from)
  return animation ? renameAnimation(sprite, animation.id, to) : sprite
}

/** The other sprites in which a rename that was made in `home` could be made too. */
export function namesakesOf(documents: Searched[], home: KeyedSprite, rename: Rename): Namesake[] {
  const sprites = documents.flatMap(({ key, content }) => (content.kind === 'sprite' ? { key, sprite: content } : []))
  // Its variants, and theirs, follow by themselves.
  const family = new Set([home.key])
  for (const original of family)
    for (const { key, sprite } of sprites) if (sprite.variantOf?.file === original) family.add(key)
  const others = sprites.filter(({ key, sprite }) => !family.has(key) && hasOldName(sprite, rename))
  // Animations are matched without regard to case, so a change of case separates none.
  const mayPart = rename.kind === 'animation' && foldName(rename.from) !== foldName(rename.to)
  const holds = (holder: KeyedSprite, held: KeyedSprite): boolean => filesInStepWith(holder.sprite).includes(held.key)
  // A sword that is renamed with the hero would in turn fall out of step with the goblin.
  const inStep = new Set(mayPart ? [home] : [])
  for (const one of inStep) for (const other of others) if (holds(one, other) || holds(other, one)) inStep.add(other)
  return others
    .map((other) => ({ ...other, clash: clashIn(other.sprite, rename), isInStep: inStep.has(other) }))
    .sort((a, b) => compareNaturally(a.key, b.key))
}
