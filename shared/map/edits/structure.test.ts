import { describe, expect, test } from 'vitest'
import { groundOf, lettersOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { parseDocument, serializeDocument } from '../../project/documents'
import { createCollection, createGroupLayer, createMap, createObject, createObjectLayer } from '../create'
import { objectsAt, shapeBox } from '../drawing/outlines'
import { placedLayers } from '../drawing/placedLayers'
import { allLayers, allObjects } from '../layers'
import type { Layer, Shape } from '../model'
import { copyObjects, pasteObjects } from './clipboard'
import { addLayer, duplicateLayer, groupLayers, moveLayer, setLayer, stepLayer, ungroupLayer } from './layers'
import { moveObjects, moveObjectsToLayer, removeObjects, reorderObjects } from './objects'
import { withProperty } from './properties'
import { addCollectionImages, removeCollectionTiles } from './tiles'
import { addTileset, embedTileset, moveTileset, removeTileset } from './tilesets'

const object = (id: string, shape: Shape = { kind: 'point' }) => createObject({ id, x: 0, y: 0, shape })
const leaf = (id: string, ...ids: string[]) => createObjectLayer({ id, name: id, objects: ids.map((id) => object(id)) })
const group = (id: string, ...layers: Layer[]) => createGroupLayer({ id, name: id, layers })
const outline = ({ layers }: { layers: Layer[] }): string =>
  layers.map((layer) => (layer.kind === 'group' ? `${layer.id}(${outline(layer)})` : layer.id)).join(' ')
const tree = createMap(rock(), { layers: [leaf('a', 'p', 'q'), group('g', leaf('b', 'r')), leaf('c')] })

describe('layers', () => {
  test('stepping goes through a group, and back', () => {
    const steps = ['up', 'up', 'up', 'up', 'up', 'down', 'down', 'down', 'down'] as const
    let map = tree
    expect(steps.map((step) => outline((map = stepLayer(map, 'a', step))))).toEqual([
      'g(a b) c',
      'g(b a) c',
      'g(b) a c',
      'g(b) c a',
      'g(b) c a',
      'g(b) a c',
      'g(b a) c',
      'g(a b) c',
      'a g(b) c',
    ])
  })

  test('a group cannot go into itself', () => {
    expect(moveLayer(tree, 'g', { parent: 'g', index: 0 })).toBe(tree)
  })

  test('grouping keeps the order, and ungrouping keeps the look', () => {
    const grouped = groupLayers(tree, ['c', 'b', 'g'], { ...group('n'), opacity: 0.5, offset: { x: 3, y: 0 } })
    expect(outline(grouped)).toBe('a n(g(b) c)')
    const ungrouped = ungroupLayer(grouped, 'n')
    expect(outline(ungrouped)).toBe(outline(tree))
    expect(placedLayers(ungrouped)[1]).toMatchObject({ opacity: 0.5, offset: { x: 3, y: 0 } })
  })

  test('a duplicate shares no id with its original', () => {
    const map = duplicateLayer(tree, 'g', 'copy')
    expect(allLayers(parseDocument('map', serializeDocument(map, '/m'), '/m')).map(({ name }) => name)).toEqual([
      'a',
      'g',
      'b',
      'g 2',
      'b',
      'c',
    ])
  })
})

describe('objects', () => {
  const ids = (map: typeof tree) => allObjects(map).map(({ id }) => id)

  test('edits pass over locked layers', () => {
    const locked = setLayer(tree, 'g', { locked: true })
    expect(ids(removeObjects(locked, ['p', 'r']))).toEqual(['q', 'r'])
    expect(moveObjects(locked, ['r'], { x: 1, y: 1 })).toBe(locked)
    expect(ids(reorderObjects(locked, ['p'], 'front'))).toEqual(['q', 'p', 'r'])
  })

  test('an object stays in place when it goes to a layer with an offset', () => {
    const moved = moveObjectsToLayer(setLayer(tree, 'c', { offset: { x: 5, y: 0 } }), ['p'], 'c')
    expect(allObjects(moved).at(-1)).toMatchObject({ id: 'p', x: -5 })
  })

  test('pasted objects point at each other rather than at their originals', () => {
    const lever = withProperty(object('lever'), { name: 'opens', type: 'object', value: 'door' })
    const map = addLayer(tree, createObjectLayer({ id: 'l', name: 'l', objects: [lever, object('door')] }))
    const pasted = pasteObjects(map, 'l', copyObjects(map, ['lever', 'door']), { x: 8, y: 0 })
    expect(allObjects(pasted.map).at(-2)).toMatchObject({ x: 8, properties: [{ value: pasted.ids[1] }] })
  })

  test('a click finds shapes as they are turned, the frontmost first', () => {
    const points = [
      { x: 0, y: 0 },
      { x: 20, y: 0 },
      { x: 0, y: 20 },
    ]
    const plank = { ...object('plank', { kind: 'rectangle' }), width: 30, height: 4, rotation: 90 }
    const objects = [
      object('ramp', { kind: 'polygon', points }),
      plank,
      object('crate', { kind: 'tile', cell: tile('a') }),
    ]
    const hits = (x: number, y: number) =>
      objectsAt(createMap(), createObjectLayer({ name: 'l', objects }), { x, y }, 1, (each) =>
        shapeBox(tree, each),
      ).map(({ id }) => id)
    expect([hits(5, 5), hits(15, 15), hits(-3, 25), hits(8, -8), hits(0, 9)]).toEqual([
      ['ramp'],
      [],
      ['plank'],
      ['crate'],
      ['plank', 'ramp'],
    ])
  })
})

describe('tilesets', () => {
  test('reordering touches no cell, and removing takes only its own', () => {
    const map = addTileset(mapOf(['ab']), rock({ name: 'ice' }))
    const [first, second] = map.tilesets
    expect(moveTileset(map, first.id, 1)).toEqual({ ...map, tilesets: [second, first] })
    expect(groundOf(removeTileset(map, second.id))).toBe(groundOf(map))
    expect(lettersOf(removeTileset(map, first.id))).toEqual(['..'])
  })

  test('a missing tileset cannot be replaced by its stand-in', () => {
    const map = parseDocument('map', serializeDocument(createMap(rock(), {}, '/rock.tileset.json'), '/m'), '/m')
    expect(embedTileset(map, map.tilesets[0].id)).toBe(map)
  })

  test('the tiles of a collection keep their ids', () => {
    const image = { file: '/a.png', width: 8, height: 8 }
    const collection = removeCollectionTiles(createCollection('props', [image, image]), [0])
    const [kept, added] = addCollectionImages(collection, [image]).tiles.keys()
    expect([kept, added > kept]).toEqual([1, true])
  })
})
