import weakMemoize from '@emotion/weak-memoize'
import type { Context } from 'konva/lib/Context'
import { depthOf } from '#shared/adapters/covers'
import { pictureTransform } from '#shared/adapters/mount'
import { PLAYER_BOX } from '#shared/adapters/standInLooks'
import { IDENTITY } from '#shared/adapters/transform'
import { boundsOfPoints, cornersOf, inflated, plus, union, type Point, type Rect } from '#shared/base/geometry'
import { visibleTop } from '#shared/map/compile/feet'
import { transformedBounds } from '#shared/map/drawing/matrix'
import { withTypeArt } from '#shared/map/edits/withTypeArt'
import type { GameMap, MapObject } from '#shared/map/model'
import { boxAt } from '#shared/playtest/collision'
import { coversOf } from '#shared/playtest/play/covers'
import type { PlayFrame } from '#shared/playtest/play/PlayLog'
import { project } from '#shared/runtime/index'
import type { ProjectTypes } from '#shared/types/model'
import { drawBlit } from '../../canvas/drawBlit'
import { pictureNow } from '../../canvas/images'
import { linkedTypes } from '../../documents/projectTypes'
import { drawPlacedFrames, type PlacedFrame } from '../../spriteDrawing/placedFrames'
import { placedLayers } from '../../spriteDrawing/RigScene'
import type { ThemeColors } from '../../ui/theme'
import { drawArt } from '../objects/drawing/drawArt'
import { boundsOf } from '../objects/extent'
import type { ShownFrame } from './view'

interface Scenery {
  map: GameMap
  viewCenter: Point
  isAnimated: boolean
  colors: ThemeColors
}

/** Where play has put an object. Undefined if it is gone. */
export function placeInFrame({ moved }: Pick<PlayFrame, 'moved'>, object: MapObject): MapObject | undefined {
  const offset = moved.get(object.id)
  if (offset === 'gone') return undefined
  return offset ? { ...object, ...plus(object, offset) } : object
}

/**
 * On a canvas that has nothing else yet. What stands in front of the player is drawn again onto the player's own pixels,
 * so the map's canvas need not be cut into rows, nor be drawn again for a step.
 */
export function drawPlayer(context: Context, frame: ShownFrame, scenery: Scenery): void {
  const { map, viewCenter, isAnimated, colors } = scenery
  const pictures = placedLayers(frame.pictures, { x: 0, y: 0 })
  drawPlacedFrames(context, pictures, colors)
  const figure = boundsOfPoints(silhouetteOf(map, frame))
  if (!frame.character) drawBox(context._context, map, frame)
  if (!frame.topDown) return

  const { feet, size } = frame
  const [shown, timeMs] = [withArtOfTypes(map)(linkedTypes(map)), isAnimated ? performance.now() : 0]
  const covers = coversOf(shown, {
    area: inflated(pictures.map(boundsOfPicture).reduce(union, figure), 1),
    depth: depthOf(map, feet, size.height),
    viewCenter,
    timeMs,
    placeOf: (object) => placeInFrame(frame, object),
    boundsOf: (object) => boundsOf(shown, object),
    topOf: (blit) => visibleTop(blit, pictureNow(blit.image)?.pixels),
  })
  const canvas = context._context
  for (const cover of covers) {
    const { placed, origin } = cover
    canvas.save()
    canvas.translate(origin.x, origin.y)
    Object.assign(canvas, { globalCompositeOperation: 'source-atop', globalAlpha: placed.opacity })
    if ('blit' in cover) drawBlit(context, cover.blit, placed.tint)
    else drawArt(context, shown, cover.object, timeMs, placed.tint)
    canvas.restore()
  }
}

/** The body's box in the picture, ending where it began. */
export function footprintOf(map: GameMap, { feet, size }: PlayFrame): Point[] {
  const box = boxAt(feet, size)
  return [...cornersOf(box), box].map((corner) => project(map, corner))
}

/** An isometric box stands up from its footprint, by a cell's height. */
function silhouetteOf(map: GameMap, frame: PlayFrame): Point[] {
  const corners = footprintOf(map, frame).slice(0, 4)
  if (!map.orientation) return corners
  const raised = corners.map(({ x, y }) => ({ x, y: y - map.tileHeight }))
  return [...raised.slice(0, 2), ...corners.slice(1), ...raised.slice(3)]
}

function drawBox(canvas: CanvasRenderingContext2D, map: GameMap, frame: PlayFrame): void {
  canvas.save()
  canvas.beginPath()
  for (const { x, y } of silhouetteOf(map, frame)) canvas.lineTo(x, y)
  canvas.closePath()
  canvas.clip()
  Object.assign(canvas, { fillStyle: PLAYER_BOX.color, strokeStyle: PLAYER_BOX.edge }).fill()
  canvas.lineWidth = (3 * devicePixelRatio) / canvas.getTransform().a
  canvas.stroke()
  canvas.restore()
}

function boundsOfPicture({ pose, mount, slice }: PlacedFrame): Rect {
  const { a, b, c, d, tx, ty } = pictureTransform(pose, mount ?? IDENTITY)
  return transformedBounds([a, b, c, d, tx, ty], slice)
}

const withArtOfTypes = weakMemoize((map: GameMap) => weakMemoize((types: ProjectTypes) => withTypeArt(map, types)))
