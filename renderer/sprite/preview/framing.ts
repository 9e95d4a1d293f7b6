import { sumBy } from 'es-toolkit'
import { useEffect, useRef } from 'react'
import { useStore } from 'zustand'
import { shallow } from 'zustand/shallow'
import { attachedAnimation, mountedDirection, mountOf, shownPose, socketOf, type Shown } from '#shared/adapters/mount'
import { placeBox } from '#shared/adapters/placeMarks'
import type { Transform } from '#shared/adapters/transform'
import { idsOf, namesOf } from '#shared/base/collections'
import {
  areaOf,
  contains,
  cornersOf,
  inflated,
  isSameRect,
  plus,
  union,
  type Rect,
  type Size,
} from '#shared/base/geometry'
import { boundsOf } from '#shared/imaging/image'
import type { AnimationData, PoseData } from '#shared/runtime/spriteData'
import type { Slice, Sprite } from '#shared/sprite/model'
import { itemsOn } from '#shared/sprite/poseItems'
import { visibleRect } from '../../canvas/camera'
import { frameNow } from '../../canvas/frames'
import { onImagesChanged } from '../../canvas/images'
import { useSpritesRevision } from '../../documents/referredDocuments'
import { defineView } from '../../documents/Tab'
import { shownRect } from '../../spriteDrawing/placedFrames'
import { linkedArt, type EditorArt } from '../../spriteDrawing/RigScene'
import { compiledAnimation, currentAnimation, currentDirection, type SpriteTab } from '../view'
import { previewArtOf, shownDirections } from './scenes'
import { shownTrail } from './travel'
import { previewCamera, previewView } from './view'

interface Framing {
  /** Around the pivot. Absent until the pictures have been looked at. */
  area?: Rect
  /** What the area was measured for. When one of these changes, it starts afresh instead of growing. */
  basis: unknown[]
}

/** Enough to judge the size of the other animations without loading all of a large sprite. */
const MOST_SAMPLED_POSES = 24
/** Larger art is framed by its whole slices, since the first picture would wait too long for it to be read. */
const MOST_MEASURED_PIXELS = 16 * 1024 * 1024
const PADDING_SHARE = 0.04
const AT_PIVOT: Rect = { x: 0, y: 0, width: 0, height: 0 }

const framing = defineView<Sprite, Framing>(() => ({ basis: [] }))

/** The room that the sprite's art needs. It holds still while playing and across animations, and grows if it must. */
export function useFraming(tab: SpriteTab): Rect | undefined {
  useEffect(() => followFraming(tab), [tab])
  return useStore(framing(tab), ({ area }) => area)
}

/**
 * An edit holds the camera still. If all was in view, it lets go again where that would lose sight of the sprite: when
 * the pane shrinks, or the trail grows.
 */
export function useKeptInView(tab: SpriteTab, bounds: Rect, size: Size | undefined): void {
  const last = useRef({ bounds, size })
  useEffect(() => {
    const before = last.current
    last.current = { bounds, size }
    const { camera } = previewCamera(tab).getState()
    if (!camera || !size || !before.size) return
    const shows = (area: Rect, room: Size): boolean =>
      cornersOf(area).every((corner) => contains(visibleRect(camera, room), corner))
    const mayRefit = size !== before.size || previewView(tab).getState().showsMotion
    if (mayRefit && shows(before.bounds, before.size) && !shows(bounds, size))
      previewCamera(tab).setState({ camera: null })
  }, [tab, bounds, size])
}

export function fitPreview(tab: SpriteTab): void {
  previewCamera(tab).setState({ camera: null })
  framing(tab).setState({ basis: [] })
  reframe(tab)
}

function followFraming(tab: SpriteTab): () => void {
  let seen: unknown[] = []
  function follow(): void {
    const now = [
      tab.content,
      compiledAnimation(tab),
      useSpritesRevision.getState(),
      tab.isInGesture,
      ...travelBasis(tab),
    ]
    if (shallow(now, seen)) return
    seen = now
    reframe(tab)
  }
  follow()
  const stops = [tab.subscribe(follow), onImagesChanged(() => reframe(tab))]
  return () => stops.forEach((stop) => stop())
}

function reframe(tab: SpriteTab): void {
  if (tab.isInGesture) return
  const held = framing(tab).getState()
  const directions = compiledAnimation(tab)?.directions ?? []
  // The first sight of a sprite does not wait for the directions that are out of view.
  const awaited = held.area ? directions : directions.filter(({ name }) => name === currentDirection(tab)?.name)
  const standing = measure(tab, namesOf(awaited))
  if (!standing) return
  const wanted = shownDirections(tab)
    .flatMap(({ name }) => shownTrail(tab, name))
    .reduce((area, { to }) => union(area, { ...standing, ...plus(standing, to) }), standing)
  const basis = [
    tab.content.slices,
    tab.content.pivot,
    tab.content.attachments,
    useSpritesRevision.getState(),
    ...travelBasis(tab),
  ]
  const kept = shallow(basis, held.basis) ? held.area : undefined
  if (kept && isSameRect(union(kept, wanted), kept)) return
  framing(tab).setState({ basis, area: kept ? union(kept, padded(wanted)) : padded(wanted) })
}

/** The room for one trail is not kept for another. */
function travelBasis(tab: SpriteTab): unknown[] {
  return previewView(tab).getState().showsMotion ? [currentAnimation(tab)?.id, ...idsOf(shownDirections(tab))] : []
}

/** Undefined while some of the pictures are still loading. */
function measure(tab: SpriteTab, awaited: string[]): Rect | undefined {
  const art = previewArtOf(tab)
  const all = art.data.animations.flatMap(framesIn)
  const share = Math.min(1, MOST_SAMPLED_POSES / all.length)
  const current = compiledAnimation(tab)?.name
  const isAwaited = ({ animation, direction }: Shown): boolean =>
    animation.name === current && awaited.includes(direction.name)
  // Steps of the golden ratio, unlike even ones, do not land on the same frame of every direction.
  const sample = all.filter((shown, index) => isAwaited(shown) || (index * 0.618_034) % 1 < share)
  const poses = sample.flatMap((shown) => shownPose(shown) ?? [])
  const parts = sample.flatMap((shown) => mountedOn(shown, art))
  const drawn = new Set([{ poses, slices: art.slices }, ...parts].flatMap(slicesShownBy))
  const partOf = sumBy([...drawn], areaOf) > MOST_MEASURED_PIXELS ? boundsOf : visiblePartOf
  const mounted = parts.map(({ slices, poses: its, mount }) => {
    const area = enclose(its.map((pose) => artOf(pose, slices, partOf)))
    return area && placeBox({ ...area, name: '' }, mount)
  })
  const items = poses.flatMap(itemsOn).map((item) => ({ ...AT_PIVOT, ...item }))
  const own = poses.map((pose) => artOf(pose, art.slices, partOf))
  return all.length === 0 ? undefined : enclose([...own, ...items, ...mounted])
}

export function slicesShownBy({ poses, slices }: Omit<Mounted, 'mount'>): Slice[] {
  return poses.flatMap(({ image }) => slices[image] ?? [])
}

/** Every pose that one attachment or effect may show. */
interface Mounted {
  slices: Slice[]
  poses: PoseData[]
  mount: Transform
}

/** What one frame holds, and the effects that it plays. */
export function mountedOn(shown: Shown, { data: { attachments = [] } }: EditorArt): Mounted[] {
  const effects = shown.animation.notifies.flatMap(({ frame, effect }) =>
    effect && frame === shown.frame ? effect : [],
  )
  return [...attachments.filter(({ socket }) => socketOf(shown, socket)), ...effects].flatMap((part) => {
    const art = linkedArt(part.sprite)
    const animation = art && attachedAnimation(art.data, part.animation, shown.animation)
    const direction = animation && mountedDirection(animation, shown)
    if (!direction) return []
    const mount = mountOf({ animation, direction }, shown, socketOf(shown, part.socket))
    return { slices: art.slices, poses: direction.frames, mount }
  })
}

export function artOf(pose: PoseData, slices: Slice[], partOf = visiblePartOf): Rect | undefined {
  const slice = slices[pose.image]
  const part = slice && partOf(slice)
  return part === null ? AT_PIVOT : part && shownRect(pose, part)
}

/** Null when it is blank, and undefined while it loads. A missing picture's placeholder fills its slice. */
function visiblePartOf(slice: Slice): Rect | null | undefined {
  const loaded = frameNow(slice.picture)
  return loaded === null ? boundsOf(slice) : loaded?.visible
}

function framesIn(animation: AnimationData | undefined): Shown[] {
  return (
    animation?.directions.flatMap((direction) =>
      direction.frames.map((_, frame) => ({ animation, direction, frame })),
    ) ?? []
  )
}

function enclose(rects: (Rect | undefined)[]): Rect | undefined {
  return rects.every((rect) => rect !== undefined) ? rects.reduce(union, AT_PIVOT) : undefined
}

function padded(rect: Rect): Rect {
  return inflated(rect, 1 + Math.ceil(Math.max(rect.width, rect.height) * PADDING_SHARE))
}
