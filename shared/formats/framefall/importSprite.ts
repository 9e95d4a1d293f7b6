import { dirname } from 'pathe'
import { mostCommon } from '../../base/collections'
import type { Point, Size } from '../../base/geometry'
import { derivedId, withDerivedIds } from '../../base/ids'
import { fileNameFor, stemOf } from '../../base/names'
import { InputError, warning, type Problem } from '../../base/problems'
import { decodeText } from '../../base/text/decodeText'
import { ImageLoader } from '../../codecs/imageLoader'
import { importedFrom, type Imported } from '../../convert/format'
import { refuseHugeFrames } from '../../convert/hugeInput'
import { linkedSourceOf } from '../../convert/linkFrames'
import { fromStoredPath, readTagged } from '../../document/gate'
import type { Host, SourceFile } from '../../host/host'
import { Spelling } from '../../host/spelling'
import { cutPicture } from '../../imaging/picture'
import { hashImage } from '../../imaging/trim'
import { documentFileName } from '../../project/documents'
import { createAnimation, createSprite, DEFAULT_DIRECTION } from '../../sprite/create'
import { mirrorPose, pickFields, POSE_FIELDS } from '../../sprite/fields'
import { pivotOf } from '../../sprite/lookup'
import {
  DEFAULT_DURATION_MS,
  type Animation,
  type Direction,
  type Graph,
  type LinkedSource,
  type Pose,
  type Slice,
  type Sprite,
} from '../../sprite/model'
import {
  exportedSpriteSchema,
  type ExportedAnimation,
  type ExportedGraph,
  type ExportedPose,
  type ExportedSprite,
} from './exportedSpriteSchema'

const TAG = { format: 'framefall.sprite', version: 2 }

/** Turns one of our exported sprites back into a document that exports the same animations and pixels. */
export async function importExportedSprite({ path, bytes }: SourceFile, host: Host): Promise<Imported> {
  const data = readTagged(decodeText(bytes, path), path, TAG, exportedSpriteSchema)
  const sizes = data.images.map(({ sourceWidth, sourceHeight }) => ({ width: sourceWidth, height: sourceHeight }))
  refuseHugeFrames(sizes, path)
  const source = linkedSourceOf(path)
  const slices = await readSlices(data, source, host)
  const directions = importDirections(data.animations)
  const pivot = sharedPivot(data)
  const bare = createSprite({ sources: [source], slices, directions, ...(pivot && { pivot }) })
  const animations = data.animations.map((animation) => toAnimation(animation, bare, path))
  const attachments = data.attachments?.map((each) => ({ ...linkedFrom(path, each), ships: true }))
  const content = {
    ...bare,
    animations,
    ...(attachments && { attachments }),
    ...(data.graph && { graph: toGraph(data.graph) }),
  }
  return importedFrom(path, content, lostAngles(data, directions, path))
}

const sliceIdOf = (image: number): string => derivedId('image', image)
const animationIdOf = (name: string): string => derivedId('animation', name)
const describeSize = ({ width, height }: Size): string => `${width}×${height}`

async function readSlices({ pages, images }: ExportedSprite, source: LinkedSource, host: Host): Promise<Slice[]> {
  const loader = new ImageLoader(host)
  const spelling = new Spelling(dirname(source.path), host)
  const slices: Slice[] = []
  for (const [pageIndex, page] of pages.entries()) {
    const file = spelling.of(fromStoredPath(page.image, source.path))
    const pixels = await loader.image({ file })
    const sizes = { actual: describeSize(pixels), expected: describeSize(page) }
    if (sizes.actual !== sizes.expected) throw new InputError(file, 'import.exportedPageSize', sizes)
    for (const [index, image] of images.entries()) {
      if (image.page !== pageIndex) continue
      const size = { width: image.sourceWidth, height: image.sourceHeight }
      const rect = { x: image.x, y: image.y, width: image.width, height: image.height }
      const picture = { file, rect, frame: { x: image.offsetX, y: image.offsetY, ...size } }
      const hash = hashImage(cutPicture(pixels, picture))
      const name = `${stemOf(source.path)} ${index + 1}`
      slices[index] = { id: sliceIdOf(index), source: source.id, name, picture, ...size, hash }
    }
    host.progress(pageIndex + 1, pages.length)
  }
  return slices
}

/** The commonest pivot; none if every frame has the default one. */
function sharedPivot({ animations, images }: ExportedSprite): Point | undefined {
  const poses = animations.flatMap(({ directions }) => directions.flatMap(({ frames }) => frames))
  const isDefault = ({ image, pivot: [x, y] }: ExportedPose): boolean =>
    x * 2 === images[image]?.sourceWidth && y === images[image].sourceHeight
  if (poses.every(isDefault)) return undefined
  const [x = 0, y = 0] = mostCommon(poses, ({ pivot }) => pivot.join())?.pivot ?? []
  return { x, y }
}

/** Links the document that would lie beside the export at `path`, as a map does for its placed sprites. */
function linkedFrom<Part extends { sprite: string }>(
  path: string,
  { sprite, ...rest }: Part,
): Omit<Part, 'sprite'> & { file: string } {
  return { ...rest, file: fromStoredPath(documentFileName(fileNameFor(sprite), 'sprite'), path) }
}

function toAnimation(exported: ExportedAnimation, sprite: Sprite, path: string): Animation {
  const { name, mode, reverse, speed, durations } = exported
  const id = animationIdOf(name)
  const frameId = (index: number): string => derivedId(id, 'frame', index)
  const isMirrored = ({ mirrorOf }: Direction): boolean =>
    sprite.directions.some((original) => original.id === mirrorOf && posesIn(exported, original.name))
  const drawn = sprite.directions.filter((direction) => !isMirrored(direction))
  const defaultDurationMs = mostCommon(durations) ?? DEFAULT_DURATION_MS

  const frames = durations.map((durationMs, index) => ({
    id: frameId(index),
    ...(durationMs !== defaultDurationMs && { durationMs }),
    poses: drawn.flatMap((direction) => {
      const pose = posesIn(exported, direction.name)?.[index]
      return pose ? toPose(pose, direction, frameId(index), sprite) : []
    }),
  }))
  const notifies = withDerivedIds(exported.notifies, id, 'notify').map(
    ({ frame, lastFrame, sound, effect, ...notify }) => ({
      ...notify,
      frame: frameId(frame),
      ...(lastFrame !== undefined && { lastFrame: frameId(lastFrame) }),
      ...(sound && { sound: fromStoredPath(sound, path) }),
      ...(effect && { effect: linkedFrom(path, effect) }),
    }),
  )
  return createAnimation({ id, name, mode, reverse, speed, defaultDurationMs, frames, notifies })
}

function toPose(exported: ExportedPose, direction: Direction, frameId: string, sprite: Sprite): Pose {
  const [x, y] = exported.pivot
  const plain = { direction: direction.id, slice: sliceIdOf(exported.image) }
  const inherited = pivotOf(sprite, plain)
  const pivot = x === inherited.x && y === inherited.y ? undefined : { x, y }
  const boxes = withDerivedIds(exported.boxes, frameId, direction.id, 'box')
  const sockets = withDerivedIds(exported.sockets, frameId, direction.id, 'socket')
  const motion = exported.motion && { x: exported.motion[0], y: exported.motion[1] }
  return { ...plain, ...pickFields(POSE_FIELDS, { ...exported, pivot, motion, boxes, sockets }) }
}

function toGraph({ start, parameters, triggers, transitions }: ExportedGraph): Graph {
  return {
    start: animationIdOf(start),
    parameters: Object.entries(parameters).map(([name, value]) => ({ id: derivedId('parameter', name), name, value })),
    triggers: Object.entries(triggers).map(([name, trigger]) => ({ id: derivedId('trigger', name), name, ...trigger })),
    transitions: transitions.map(({ from, to, trigger, when, ...rest }, index) => ({
      id: derivedId('transition', index),
      ...(from && { from: from.map(animationIdOf) }),
      to: animationIdOf(to),
      ...(trigger && { trigger: derivedId('trigger', trigger) }),
      ...rest,
      ...(when && { when: when.map((each) => ({ ...each, parameter: derivedId('parameter', each.parameter) })) }),
    })),
  }
}

function lostAngles({ animations }: ExportedSprite, directions: Direction[], path: string): Problem[] {
  const exported = animations.flatMap((animation) => animation.directions)
  return directions
    .filter(({ name, angle }) => exported.some((other) => other.name === name && other.angle !== angle))
    .map(({ name }) => warning(path, 'import.exportedAngle', { name }))
}

/** An export lists directions in each animation, with mirrors written out. A document lists them once. */
function importDirections(animations: ExportedAnimation[]): Direction[] {
  const directions = mergeDirections(animations)
  if (directions.length === 0) return [DEFAULT_DIRECTION]
  return directions.map((direction) => {
    const original = directions.find(({ name }) => isMirrorOf(direction.name, name, animations))
    return original ? { ...direction, mirrorOf: original.id } : direction
  })
}

function posesIn({ directions }: ExportedAnimation, direction: string): ExportedPose[] | undefined {
  return directions.find(({ name }) => name === direction)?.frames
}

/** Keeps each animation's own order, since its first direction is the fallback for those that it lacks. */
function mergeDirections(animations: ExportedAnimation[]): Direction[] {
  const lists = animations.map(({ directions }) => directions)
  const merged: Direction[] = []
  for (;;) {
    const waiting = lists.map((list) => list.filter(({ name }) => !merged.some((done) => done.name === name)))
    const heads = waiting.flatMap((list) => list.slice(0, 1))
    const followers = new Set(waiting.flatMap((list) => list.slice(1).map(({ name }) => name)))
    const next = heads.find(({ name }) => !followers.has(name)) ?? heads[0]
    if (!next) return merged
    const { name, angle } = next
    merged.push({ id: derivedId('direction', name), name, ...(angle !== undefined && { angle }) })
  }
}

function isMirrorOf(mirror: string, original: string, animations: ExportedAnimation[]): boolean {
  const pairs = animations.flatMap((animation) => {
    const poses = posesIn(animation, original)
    return poses ? { poses, mirrored: posesIn(animation, mirror) } : []
  })
  return pairs.every(({ poses, mirrored }) => {
    if (!mirrored?.[0]?.flipX || poses.some(({ flipX }) => flipX)) return false
    return JSON.stringify(poses.map(mirrorPose)) === JSON.stringify(mirrored)
  })
}
