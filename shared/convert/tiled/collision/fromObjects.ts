import { boundsOfPoints, cornersOf, type Rect, type Size } from '../../../base/geometry'
import type { Annotated, CollisionKind, GameMap, MapObject, Property } from '../../../map/model'
import { tileOf } from '../../../map/tiles'
import { labelOf, type Notes } from '../../notes'
import { isScenery, kindFor, layerRoles, meaningOf, meaningsOf, strongest, type Meaning } from './meanings'
import { snapToCells, worldOutline, type ShapeOutline } from './snapToCells'
import { spawnScoreOf } from './spawn'

/** Cells to paint. */
export interface CollisionPatch {
  kind: CollisionKind
  area: Rect
  /** It comes from a collision layer, rather than from a single solid object such as a crate. */
  isOfSolidLayer: boolean
}

const SOLID_LAYERS: (Meaning | undefined)[] = ['collision', 'oneWay', 'wall', 'slope', 'platform', 'ground']
const ZONES: (Meaning | undefined)[] = ['ladder', 'hazard']
/** Outside such a layer, a "platform" is more likely a moving one than part of the level. */
const SOLID_ANYWHERE: (Meaning | undefined)[] = ['collision', 'oneWay', 'wall', 'slope', ...ZONES]

/** The cells under the map's collision objects. The objects themselves stay as they are. */
export function patchesFromObjects(map: GameMap, notes: Notes): CollisionPatch[] {
  const cell = { width: map.tileWidth, height: map.tileHeight }
  return layerRoles(map).flatMap(({ layer, role, offset }) => {
    if (layer.kind !== 'objects' || isScenery(role)) return []
    return layer.objects.flatMap((object) => {
      const outline = worldOutline(object, offset, map)
      const kind = outline && spawnScoreOf(object, map) === 0 && kindOf(object, role, map)
      if (!kind) return []
      const isZone = kind !== 'blocked' && kind !== 'oneWay'
      const shape = isZone ? atLeastOneCell(outline, cell) : outline
      const { areas, slopes, moved } = snapToCells(shape, cell, map.bounds, !isZone)
      notes.add('tiled.paintedFromObjects', layer.name)
      if (moved || shape !== outline) notes.add('tiled.movedObjects', labelOf(object) || `(${object.x}, ${object.y})`)
      // Only the top of a one-way box is a floor.
      const isBox = kind === 'oneWay' && outline.closed && areas.length === 1
      return [
        ...areas.map((area) => ({ kind, area: isBox ? { ...area, height: 1 } : area })),
        ...slopes.map(({ kind: slope, x, y }) => ({ kind: slope, area: { x, y, width: 1, height: 1 } })),
      ].map((part) => ({ ...part, isOfSolidLayer: role === 'collision' }))
    })
  })
}

/** Low spikes belong to the cell that they stand in, though their edges are nearer to the floor's. */
function atLeastOneCell(outline: ShapeOutline, cell: Size): ShapeOutline {
  const box = boundsOfPoints(outline.points)
  if (box.width >= cell.width && box.height >= cell.height) return outline
  const widen = (start: number, length: number, side: number): [number, number] => {
    const first = Math.floor((start + length / 2) / side) * side
    return length < side ? [first, first + side] : [start, start + length]
  }
  const [[left, right], [top, bottom]] = [widen(box.x, box.width, cell.width), widen(box.y, box.height, cell.height)]
  return { closed: true, points: cornersOf({ x: left, y: top, width: right - left, height: bottom - top }) }
}

function kindOf(object: MapObject, role: Meaning | undefined, map: GameMap): CollisionKind | undefined {
  const tile = object.shape.kind === 'tile' ? tileOf(map, object.shape.cell) : undefined
  const said = meaningsOfObject(object)
  const meanings = strongest(said) ? said : [meaningOf(object.name), ...meaningsOfObject(tile ?? {})]
  const inSolidLayer = SOLID_LAYERS.includes(role) || ZONES.includes(role)
  if (!inSolidLayer && !SOLID_ANYWHERE.includes(strongest(meanings))) return undefined
  const ofLayer = role === 'oneWay' || role === 'ladder' || role === 'hazard' ? role : 'blocked'
  const kind = kindFor(meanings) ?? 'blocked'
  if (kind === 'empty') return undefined
  if (kind === 'ladderTop') return 'ladder'
  return kind === 'blocked' ? ofLayer : kind
}

/** Ignores numbers such as `damage = 3`, which usually mean a weapon or an enemy rather than a hazard cell. */
function meaningsOfObject({ type, properties = [] }: Annotated): Meaning[] {
  const isAmount = ({ name, value }: Property): boolean => typeof value === 'number' && meaningOf(name) === 'hazard'
  return meaningsOf({ type, properties: properties.filter((property) => !isAmount(property)) })
}
