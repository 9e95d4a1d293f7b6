import { basename, dirname } from 'pathe'
import { groupBy } from '../../base/collections'
import { hasExtension } from '../../base/extensions'
import { foldName } from '../../base/names'
import type { NamedDocument } from '../../project/documents'
import { createSprite, DEFAULT_DIRECTION } from '../../sprite/create'
import type { Animation, Sprite } from '../../sprite/model'
import { recordMergeBase } from '../../sprite/reconcile/mergeBase'
import { namesAState } from '../../sprite/stateNames'

/** `hero/Idle.png` and `hero/Run.png`, each cut by its Unity `.meta`, are one sprite with two sources. */
export function withStatesJoined(documents: NamedDocument[]): NamedDocument[] {
  const groups = groupBy(documents, (document) => stateFolderOf(document) ?? document)
  return [...groups].flatMap(([folder, group]) => {
    const parts = group.flatMap(({ content }) => (content.kind === 'sprite' ? recordMergeBase(content) : []))
    const names = new Set(parts.flatMap(({ animations }) => animations.map(({ name }) => foldName(name))))
    const isCharacter = typeof folder === 'string' && parts.length > 1 && names.size === parts.length
    const hasStates = group.filter(({ name }) => namesAState(name)).length >= group.length / 2
    if (!isCharacter || !hasStates) return group
    return { name: basename(folder).normalize('NFC'), file: null, content: joined(parts) }
  })
}

function stateFolderOf({ content }: NamedDocument): string | undefined {
  if (content.kind !== 'sprite') return undefined
  const [{ sources, animations, directions }, path] = [content, content.sources[0]?.path ?? '']
  const isOneState = sources.length === 1 && animations.length === 1 && directions[0]?.id === DEFAULT_DIRECTION.id
  return isOneState && hasExtension(path, ['meta']) ? dirname(path) : undefined
}

function joined(parts: Sprite[]): Sprite {
  const pivot = parts[0]?.pivot
  const sharePivot = parts.every((part) => part.pivot?.x === pivot?.x && part.pivot?.y === pivot?.y)
  return createSprite({
    sources: parts.flatMap(({ sources }) => sources),
    slices: parts.flatMap(({ slices }) => slices),
    animations: parts.flatMap((part) => (sharePivot ? part.animations : withPivotOnPoses(part))),
    ...(sharePivot && pivot && { pivot }),
  })
}

function withPivotOnPoses({ animations, pivot }: Sprite): Animation[] {
  return animations.map((animation) => ({
    ...animation,
    frames: animation.frames.map((frame) => ({ ...frame, poses: frame.poses.map((pose) => ({ pivot, ...pose })) })),
  }))
}
