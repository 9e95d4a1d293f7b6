import { compact, isEqual } from 'es-toolkit'
import { basename, dirname } from 'pathe'
import { byId, groupBy } from '../../base/collections'
import { hasExtension } from '../../base/extensions'
import type { Point } from '../../base/geometry'
import { foldName, listOfNames, nameAllocator } from '../../base/names'
import { warning, type Problem } from '../../base/problems'
import type { Imported } from '../../convert/format'
import { afterOwner, splitAtState } from '../../convert/grouping/owners'
import { pivotAt } from '../../formats/atlas/atlas'
import { nameWithoutSize } from '../../imaging/slicing/sizeInName'
import type { NamedDocument } from '../../project/documents'
import { createSprite, DEFAULT_DIRECTION } from '../../sprite/create'
import type { Animation, Slice, Sprite } from '../../sprite/model'
import { recordMergeBase } from '../../sprite/reconcile/mergeBase'
import { namesAState } from '../../sprite/stateNames'

type Part = NamedDocument<Sprite>

/**
 * `hero/Idle.png` and `hero/Run.png`, each cut by its Unity `.meta`, are one sprite with a source for each. So is
 * `hero/Jump.png`, which as a single picture was not sliced, and so is among `fromFrames`.
 */
export function withStatesJoined(described: NamedDocument[], fromFrames: NamedDocument[]): NamedDocument[] {
  const framesIn = groupBy(fromFrames.filter(hasNoDirections), pathOf)
  const replacements = new Map<NamedDocument, NamedDocument[]>()
  for (const [folder, sliced] of groupBy(described.filter(isSlicedState), (part) => dirname(pathOf(part)))) {
    const rest = framesIn.get(folder) ?? []
    const withRest = rest.length === 1 ? [...sliced, ...rest] : sliced
    const parts = [withRest, sliced].find((each) => areOneCharacter(each, sliced))
    if (!parts) continue
    const name = parts[sliced.length]?.name ?? basename(folder).normalize('NFC')
    for (const part of parts) replacements.set(part, [])
    replacements.set(sliced[0], [{ name, file: null, content: joined(parts) }])
  }
  return [...fromFrames, ...described].flatMap((document) => replacements.get(document) ?? document)
}

/** `spr_` or `s`, which GameMaker's users put before a sprite's name. */
const SPRITE_PREFIX = /^(s|spr|sprite)(_+|(?=\p{Lu}))/u

/** GameMaker has a sprite for each animation. `sHeroIdle`, `sHeroRun` and `sHeroAirAttack` are the one sprite `Hero`. */
export function withNamedStatesJoined({ documents, problems }: Imported): Imported {
  const parts = documents.filter(hasNoDirections).filter((part) => hasExtension(pathOf(part), ['yy']))
  const nameOf = ({ name }: Part): string => name.replace(SPRITE_PREFIX, '')
  const owners = compact(parts.map((part) => splitAtState(nameOf(part))?.owner)).sort((a, b) => a.length - b.length)
  function ownerOf(part: Part): string | undefined {
    const name = nameOf(part)
    return owners.find((owner) => owner === name || afterOwner(name, owner) !== undefined)
  }
  const replacements = new Map<NamedDocument, NamedDocument[]>()
  const doubts: Problem[] = []
  for (const [owner, own] of groupBy(parts, ownerOf)) {
    if (owner === undefined || own.length < 2) continue
    const unique = nameAllocator()
    const states = own.map((part) => {
      const content = recordMergeBase(part.content)
      const name = unique(afterOwner(nameOf(part), owner) ?? owner)
      return { ...part, content: { ...content, animations: content.animations.map((each) => ({ ...each, name })) } }
    })
    for (const part of own) replacements.set(part, [])
    replacements.set(own[0], [{ name: owner, file: null, content: joined(states) }])
    // `sHeroBullet` is named like `sHeroLedgeGrab`.
    const unsure = own.find((part) => nameOf(part) !== owner && !namesAState(nameOf(part)))
    const names = listOfNames(own.filter((part) => part !== unsure))
    if (unsure) doubts.push(warning(pathOf(unsure), 'import.folderSpriteGuessed', { names }))
  }
  return {
    documents: documents.flatMap((document) => replacements.get(document) ?? document),
    problems: [...problems, ...doubts],
  }
}

function hasNoDirections(document: NamedDocument): document is Part {
  return document.content.kind === 'sprite' && document.content.directions[0]?.id === DEFAULT_DIRECTION.id
}

function isSlicedState(document: NamedDocument): document is Part {
  return (
    hasNoDirections(document) && document.content.animations.length === 1 && hasExtension(pathOf(document), ['meta'])
  )
}

function pathOf({ content }: Part): string {
  return content.sources[0]?.path ?? ''
}

/** Unity names a sprite for its image, size and all: `Run (32x32)_0`. */
function stateNameOf({ name }: Animation): string {
  return /[/\\]/.test(name) ? name : nameWithoutSize(`${name}.png`)
}

function areOneCharacter(parts: Part[], sliced: Part[]): boolean {
  const names = parts.flatMap(({ content }) => content.animations.map(stateNameOf))
  const areStates = (all: string[]): boolean => all.filter(namesAState).length >= all.length / 2
  const areDistinct = new Set(names.map(foldName)).size === names.length
  return parts.length > 1 && areDistinct && (areStates(sliced.map(({ name }) => name)) || areStates(names))
}

function joined(documents: Part[]): Sprite {
  const parts = documents.map(({ content }) => recordMergeBase(content))
  const slices = parts.flatMap((part) => part.slices)
  const [pivot, first] = [parts[0]?.pivot, slices[0]]
  // A picture that Unity did not slice is held at the same part of it as the others, or the character would leap.
  const fraction = pivot && first && { x: pivot.x / first.width, y: pivot.y / first.height }
  const pivotOf = (part: Sprite, slice: Slice | undefined): Point | undefined =>
    part.pivot ?? (fraction && slice && pivotAt(fraction, slice))
  const sharePivot = parts.every((part) => part.slices.every((slice) => isEqual(pivotOf(part, slice), pivot)))
  const animations = parts.flatMap((part) => (sharePivot ? part.animations : withPivotOnPoses(part, pivotOf)))
  return createSprite({
    sources: parts.flatMap(({ sources }) => sources),
    slices,
    animations: animations.map((animation) => ({ ...animation, name: stateNameOf(animation) })),
    ...(sharePivot && pivot && { pivot }),
  })
}

function withPivotOnPoses(part: Sprite, pivotOf: (part: Sprite, slice?: Slice) => Point | undefined): Animation[] {
  const slices = byId(part.slices)
  return part.animations.map((animation) => ({
    ...animation,
    frames: animation.frames.map((frame) => ({
      ...frame,
      poses: frame.poses.map((pose) => ({ pivot: pivotOf(part, slices.get(pose.slice)), ...pose })),
    })),
  }))
}
