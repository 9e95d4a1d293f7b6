import { derivedId } from '#shared/base/ids'
import { EMPTY, makeCell } from '#shared/map/cell'
import { gridFromCells } from '#shared/map/cellGrid'
import {
  createGroupLayer,
  createImageLayer,
  createMap,
  createObject,
  createObjectLayer,
  createRuleLayer,
  createTileLayer,
} from '#shared/map/create'
import type { GameMap, Layer, MapObject, Tileset } from '#shared/map/model'
import type { ProjectTypes } from '#shared/types/model'
import { TILE } from '../brushes'
import { at, sign } from '../caveLessons'
import { BACKDROPS, ROOM } from './backdrops'
import type { Plan } from './plans'
import { groupId, RULE_SET_ID, valueOf, type Stamps } from './tileset'

const BOUNDS = { x: 0, y: 0, width: ROOM.width / TILE, height: ROOM.height / TILE }

/** What every room has in common. */
export interface Shared {
  tileset: Tileset
  stamps: Stamps
  types: ProjectTypes
  artFile: (name: string) => string
  files: Record<'tileset' | 'types' | 'world' | 'knight', string>
}

function propsLayer({ props }: Plan, stamps: Stamps): Layer {
  const cells = Array<number>(BOUNDS.width * BOUNDS.height).fill(EMPTY)
  for (const [prop, left, bottom] of props) {
    for (const [up, keys] of stamps[prop].toReversed().entries())
      cells.splice((bottom - up) * BOUNDS.width + left, keys.length, ...keys.map((key) => makeCell(1, key)))
  }
  return createTileLayer({
    id: derivedId('props'),
    name: 'props',
    collides: false,
    cells: gridFromCells(BOUNDS, cells),
  })
}

function thingsOf({ name, things }: Plan, { types }: ProjectTypes): MapObject[] {
  return things.map(([type, column, row], index) => {
    const { width = 0, height = 0 } = types.find((each) => each.name === type)?.size ?? {}
    const { x, y } = at(column, row)
    const box = { x: x - width / 2, y: y - height, width, height }
    return createObject({ id: derivedId(name, type, index), type, ...box, shape: { kind: 'rectangle' } })
  })
}

export function roomOf(plan: Plan, { tileset, stamps, types, artFile, files }: Shared): GameMap {
  const map = createMap(tileset, {}, files.tileset)
  const backdrops = plan.backdrops.map((name) =>
    createImageLayer({
      id: derivedId(name),
      name,
      locked: true,
      image: { file: artFile(name), ...ROOM },
      parallax: { x: BACKDROPS[name].parallax, y: 1 },
    }),
  )
  const ground = createRuleLayer({
    id: derivedId('ground'),
    name: 'ground',
    tileset: map.tilesets[0]?.id ?? '',
    ruleSet: RULE_SET_ID,
    optionalGroups: [groupId(plan.decoration)],
    values: gridFromCells(BOUNDS, plan.rows.join('').split('').map(valueOf)),
  })
  const signs = plan.signs.map(([column, row, ...words]) =>
    sign(at(column, row), ...words, { columns: 15, pixelSize: 8 }),
  )
  return {
    ...map,
    bounds: BOUNDS,
    parallaxOrigin: { x: ROOM.width / 2, y: ROOM.height / 2 },
    layers: [
      createGroupLayer({ id: derivedId('backdrop'), name: 'backdrop', layers: backdrops }),
      ground,
      propsLayer(plan, stamps),
      createObjectLayer({ id: derivedId('things'), name: 'things', objects: thingsOf(plan, types) }),
      createObjectLayer({ id: derivedId('signs'), name: 'signs', objects: signs }),
    ],
    spawn: plan.spawn && at(...plan.spawn),
    player: { sprite: files.knight },
    typesFile: files.types,
    world: files.world,
  }
}
