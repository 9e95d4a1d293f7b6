import { sumBy } from 'es-toolkit'
import { areaOf, type Size } from '../base/geometry'
import { checkLimit } from '../base/limits'
import { refuseHugeImage } from '../imaging/image'
import { cellsUnderObjects } from '../map/compile/bakeObjects'
import { tileExtent } from '../map/drawing/blits'
import type { GameMap } from '../map/model'

/** A few bytes of an atlas's data declare a frame of any size. Call this with all of them, before cutting the first. */
export function refuseHugeFrames(frames: Size[], file: string): void {
  checkLimit('frames', frames.length, file)
  for (const frame of frames) refuseHugeImage(frame, file)
  checkLimit('framePixels', sumBy(frames, areaOf), file)
}

/** Each cell's collision is looked for in every cell from which a tile could reach it. Call this before any is. */
export function refuseHugeTiles(map: GameMap, file: string): void {
  const { width, height } = tileExtent(map)
  checkLimit('cellsUnderTile', (width / map.tileWidth) * (height / map.tileHeight), file)
}

/** One small object can cover a whole map. Call this before its collision is first asked for. */
export function refuseHugeColliders(map: GameMap, file: string): void {
  checkLimit('paintedCells', cellsUnderObjects(map), file)
}
