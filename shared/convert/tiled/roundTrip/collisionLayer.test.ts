import { readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import {
  collisionRows,
  exported,
  openMap,
  rockTileset,
  savedAndReopened,
  tiledFile,
  tileLayer,
  tmx,
} from '#testing/formats/tiled'
import { ruledMap } from '#testing/maps/ruled'
import { collisionCode } from '../../../map/cell'
import { gridFromCells } from '../../../map/cellGrid'
import { resolveCollision } from '../../../map/compile/collision'
import { compileMap } from '../../../map/compile/compile'
import { createObject, createObjectLayer } from '../../../map/create'
import { moveObjects } from '../../../map/edits/objects'
import { allObjects } from '../../../map/layers'
import type { GameMap, MapObject } from '../../../map/model'
import { Body, TileMap } from '../../../runtime/index'

const shaped = (id: number, attributes: string) =>
  `<tile id="${id}"><objectgroup><object id="1" ${attributes}/></objectgroup></tile>`
const TILES = rockTileset(shaped(0, 'y="8" width="16" height="8"') + shaped(1, 'width="16" height="16"'))

const kinds = (map: GameMap) => Array.from({ length: 12 }, (_, at) => resolveCollision(map).at(at % 4, at >> 2))

async function level(rows: string[], objects: Partial<MapObject>[], painted: number[]) {
  const { document, map } = await openMap(tiledFile(tmx(TILES + tileLayer('one', rows))))
  const made = objects.map((parts) =>
    createObject({ x: 0, y: 0, shape: { kind: 'rectangle' }, collision: 'blocked', ...parts }),
  )
  const layers = [...map.layers, createObjectLayer({ name: 'things', objects: made })]
  return { ...document, content: { ...map, layers, collision: gridFromCells(map.bounds, painted) } }
}

test('a body lands on the part of a tile that its shape covers', async () => {
  const { map } = await openMap(
    tiledFile(tmx(TILES + tileLayer('one', ['...', '...', '...', '1.2']), { width: 3, height: 4 })),
  )
  const body = new Body(new TileMap(compileMap(map, 'room')), { x: 8, y: 0 })
  body.update(2000)
  expect(body.y).toBe(56)
})

test.for([36, 44, 50])('a spawn with its feet at %i is lifted no higher than the top of a slab', async (y) => {
  const start = `<objectgroup name="things"><object id="1" name="spawn" x="8" y="${y}"/></objectgroup>`
  const { map } = await openMap(
    tiledFile(tmx(TILES + tileLayer('one', ['.', '.', '1', '2']) + start, { width: 1, height: 4 })),
  )
  expect(map.spawn).toEqual({ x: 8, y: Math.min(y, 40) })
})

test('a tile object collides as its tile’s shape, at its own size', async () => {
  const things =
    '<objectgroup name="things"><object id="1" gid="2" x="16" y="48" width="48" height="16"/></objectgroup>'
  expect(collisionRows((await openMap(tiledFile(tmx(TILES + things, { width: 5 })))).map)[2]).toBe('.###.')
})

test('a collision object from Tiled takes its collision along when it is moved', async () => {
  const things = '<objectgroup name="collision"><object id="1" x="0" y="32" width="32" height="16"/></objectgroup>'
  const { map } = await openMap(tiledFile(tmx(TILES + things)))
  const moved = moveObjects(map, [allObjects(map)[0].id], { x: 32, y: -16 })
  expect([map, moved].map((each) => collisionRows(each).join(' '))).toEqual(['.... .... ##..', '.... ..## ....'])
})

test('a collision object over billions of cells is refused', async () => {
  const things = '<objectgroup name="collision"><object id="1" width="1000000" height="1000000"/></objectgroup>'
  const file = tiledFile(tmx(TILES + things, { width: 60_000, height: 60_000 }))
  await expect(openMap(file)).rejects.toThrow(/collision objects cover/)
})

test.for(['document', 'tmx', 'tmj', 'framefall'] as const)('parts and objects come back from a %s', async (format) => {
  const objects = [
    { x: 3.6, y: 21, width: 20, height: 5 },
    { x: 48, y: 7, width: 9, height: 2, collision: 'oneWay' as const },
  ]
  const document = await level(['....', '....', '1.2.'], objects, [
    collisionCode('slope 0.125 0.75'),
    collisionCode('hazard 0 0.75 1 1'),
  ])
  const back =
    format === 'document'
      ? await savedAndReopened(document)
      : (await openMap(await exported(document, format))).document
  expect(kinds(back.content)).toEqual(kinds(document.content))
  expect(back.content.collision).toEqual(document.content.collision)
  expect(back.content.layers[1]).toMatchObject({ objects: [{ collision: 'blocked' }, { collision: 'oneWay' }] })
})

test('ground that rules drew takes its collision along when it is moved in Tiled', async () => {
  const { document, map } = await openMap(tiledFile(tmx(rockTileset())))
  const content = ruledMap(['11..'], [{ pattern: [{ x: 0, y: 0, value: 1 }] }], {
    file: map.tilesets[0].tileset.image!.file,
  })
  const file = await exported({ ...document, content }, 'tmj')
  const json = JSON.parse(readFileSync(file, 'utf8'))
  json.layers[0].data.reverse()
  writeFileSync(file, JSON.stringify(json))
  expect(collisionRows((await openMap(file)).map)).toEqual(['..##'])
})

describe('our export, edited in Tiled', () => {
  async function afterEditing(edit: (layers: Record<string, { data: number[]; objects: object[] }>, json) => void) {
    const painted = [collisionCode('hazard'), ...Array(7).fill(0), collisionCode('empty'), collisionCode('blocked')]
    const document = await level(['....', '....', '222.'], [{ x: 48, width: 16, height: 16 }], painted)
    expect(collisionRows(document.content).join(' ')).toBe('x..# .... .##.')
    const file = await exported(document, 'tmj')
    const json = JSON.parse(readFileSync(file, 'utf8'))
    edit(Object.fromEntries(json.layers.map((layer) => [layer.name, layer])), json)
    writeFileSync(file, JSON.stringify(json))
    return collisionRows((await openMap(file)).map).join(' ')
  }

  test('has its collision follow ground and objects, and keeps what was painted', async () => {
    const rows = await afterEditing(({ one, things }) => {
      one.data = [0, 0, 0, 0, 2, 2, 2, 0, 0, 0, 0, 0]
      Object.assign(things.objects[0], { y: 32 })
    })
    expect(rows).toBe('x... ###. .#.#')
  })

  test('keeps what was painted and rubbed out on the collision layer there, while ground moves too', async () => {
    const rows = await afterEditing(({ one, collision }) => {
      collision.data[1] = collision.data[3]
      collision.data[3] = 0
      one.data[10] = 0
    })
    expect(rows).toBe('x#.. .... .#..')
  })

  test('gives an object that is added to a layer of colliding ones their collision', async () => {
    const added = { id: 9, x: 0, y: 16, width: 16, height: 16 }
    expect(await afterEditing(({ things }) => things.objects.push(added))).toBe('x..# #... .##.')
  })

  test('is followed after the map has grown at its top', async () => {
    const rows = await afterEditing(({ one, things, collision }, json) => {
      for (const part of [json, one, collision]) part.height = 4
      for (const { data } of [one, collision]) data.unshift(0, 0, 0, 0)
      Object.assign(things.objects[0], { y: 16 })
      one.data.splice(14, 2, 0, 2)
    })
    expect(rows).toBe('.... x..# .... .#.#')
  })

  test('goes by the collision layer alone when that does not say what was derived', async () => {
    const rows = await afterEditing(({ one, collision }) => {
      one.data.fill(0)
      Object.assign(collision, { properties: [{ name: 'framefall:role', type: 'string', value: 'collision' }] })
    })
    expect(rows).toBe('x..# .... .##.')
  })
})
