import { describe, expect, test } from 'vitest'
import { FIXTURES, openDocument } from '#testing/fixtures'
import { groundOf, lettersOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { makeCell, slotOf } from '../map/cell'
import { cellAt, gridFromCells } from '../map/cellGrid'
import { createCollection, createGroupLayer, createObject, createObjectLayer } from '../map/create'
import { addLayer, groupLayers, removeLayer, setLayer } from '../map/edits/layers'
import { addObjects, moveObjectsToLayer, setObjects } from '../map/edits/objects'
import { editCells } from '../map/edits/paint'
import { withProperty } from '../map/edits/properties'
import { resizeMap } from '../map/edits/resize'
import { addTerrain, addTerrainSet, markTerrain, removeTerrain } from '../map/edits/terrainSets'
import { addCollectionImages, animateTile, markCollision, updateTiles } from '../map/edits/tiles'
import { addTileset, removeTileset } from '../map/edits/tilesets'
import { allObjects } from '../map/layers'
import { createAnimation, createSprite } from '../sprite/create'
import { addAnimation, moveAnimation, removeAnimation, removeFrames, renameAnimation } from '../sprite/edits/animations'
import { addNotifies } from '../sprite/edits/notifies'
import { mergeDocuments, parseDocument, serializeDocument } from './documents'

/** Each side is an edit of the base, which goes through its file as it would between two people. */
function merge(base, ours, theirs) {
  const stored = (content) => parseDocument(content.kind, serializeDocument(content, '/a.json'), '/a.json')
  const { content, conflicts } = mergeDocuments(stored(base), stored(ours(base)), stored(theirs(base)))
  return {
    content: stored(content),
    conflicts: conflicts.map(({ path }) => path.map((step) => step.name ?? step).join('/')),
  }
}

describe('two people who edit one tileset', () => {
  const base = addTerrain(addTerrainSet(rock(), { id: 's', name: 'ground', kind: 'corner' }), 's', {
    name: 'grass',
    color: '#00ff00',
  })
  const adding = (name, key) => (tileset) =>
    markTerrain(addTerrain(tileset, 's', { name, color: '#000000' }), 's', key, [1], 2)
  const terrainOn = ({ terrainSets: [set] }, key) => set.terrains[set.tiles.get(key)[1] - 1].name

  test('each add a terrain and mark a tile with it', () => {
    const { content, conflicts } = merge(base, adding('water', 0), adding('sand', 1))
    expect([terrainOn(content, 0), terrainOn(content, 1), conflicts]).toEqual(['water', 'sand', []])
  })

  test('may give their terrains one name', () => {
    const { content, conflicts } = merge(base, adding('Terrain', 0), adding('Terrain', 1))
    expect([content.terrainSets[0].terrains.length, conflicts]).toEqual([3, []])
  })

  test('keep a new terrain’s marks when the one before it is removed', () => {
    const { content, conflicts } = merge(base, (tileset) => removeTerrain(tileset, 's', 1), adding('sand', 1))
    expect([terrainOn(content, 1), conflicts]).toEqual(['sand', []])
  })

  test('are told when one removes the terrain that the other paints with', () => {
    const { content, conflicts } = merge(
      base,
      (each) => removeTerrain(each, 's', 1),
      (each) => markTerrain(each, 's', 3, [1], 1),
    )
    expect([terrainOn(content, 3), conflicts]).toEqual(['grass', ['terrainSets/ground/terrains/grass']])
  })

  test('clear a tile’s mark and animate it', () => {
    const animation = [{ tile: 1, durationMs: 80 }]
    const { content, conflicts } = merge(
      base,
      (each) => markCollision(each, [0], 'empty'),
      (each) => animateTile(each, 0, animation),
    )
    expect([content.tiles.get(0), conflicts]).toEqual([{ animation }, []])
  })

  test('each add an image to a collection, under ids of their own', () => {
    const image = (name) => ({ file: `/${name}.png`, width: 8, height: 8 })
    const adding = (name) => (each) => addCollectionImages(each, [image(name)])
    const { content, conflicts } = merge(createCollection('props', [image('rock')]), adding('tree'), adding('lamp'))
    expect([content.tiles.size, conflicts]).toEqual([3, []])
  })

  test('give one tile a property each', () => {
    const noting = (name) => (each) =>
      updateTiles(each, [5], (old) => withProperty(old, { name, type: 'int', value: 1 }))
    const { content, conflicts } = merge(base, noting('damage'), noting('grip'))
    expect([content.tiles.get(5).properties.map(({ name }) => name), conflicts]).toEqual([['damage', 'grip'], []])
  })

  test('rename a property and change its value', () => {
    const having = (name, value) => (each) =>
      updateTiles(each, [5], () => ({ properties: [{ name, type: 'int', value }] }))
    const { content, conflicts } = merge(having('hp', 5)(base), having('health', 5), having('hp', 7))
    expect([content.tiles.get(5).properties, conflicts]).toEqual([[{ name: 'health', type: 'int', value: 7 }], []])
  })

  test('are told of the one mark that they disagree on', () => {
    const { content, conflicts } = merge(
      base,
      (each) => markCollision(each, [2], 'hazard'),
      (each) => markCollision(each, [2, 3], 'ladder'),
    )
    expect([2, 3].map((key) => content.tiles.get(key).collision)).toEqual(['hazard', 'ladder'])
    expect(conflicts).toEqual(['tiles/2,0/collision'])
  })
})

describe('two people who edit one map', () => {
  const coin = createObject({ id: 'coin', name: 'coin', x: 0, y: 0, shape: { kind: 'point' } })
  const layers = [
    createObjectLayer({ id: 'near', name: 'near', objects: [coin] }),
    createObjectLayer({ id: 'far', name: 'far' }),
  ]
  const base = layers.reduce((map, layer) => addLayer(map, layer), mapOf(['....', '....']))
  const ground = groundOf(base).id
  const painting =
    (x, ...values) =>
    (map) =>
      editCells(map, ground, (cells) => gridFromCells({ x, y: 0, width: values.length }, values, cells))

  test('paint different cells of one row', () => {
    const { content, conflicts } = merge(base, painting(0, tile('a')), painting(2, tile('b')))
    expect([lettersOf(content)[0], conflicts]).toEqual(['a.b.', []])
  })

  test('are told of the cells that they disagree on', () => {
    const { content, conflicts } = merge(
      base,
      painting(0, tile('a'), tile('a'), tile('a')),
      painting(1, tile('b'), tile('b'), tile('b')),
    )
    expect([lettersOf(content)[0], conflicts]).toEqual(['aaab', [`layers/${groundOf(base).name}/cells/1,0 – 2,0`]])
  })

  test('each add a tileset and paint with it', () => {
    const adding = (name, x) => (map) => painting(x, makeCell(2, 0))(addTileset(map, rock({ name })))
    const { content, conflicts } = merge(base, adding('ice', 0), adding('lava', 1))
    const nameAt = (x) =>
      content.tilesets.find(({ slot }) => slot === slotOf(cellAt(groundOf(content).cells, x, 0))).tileset.name
    expect([nameAt(0), nameAt(1), conflicts]).toEqual(['ice', 'lava', []])
  })

  test('both add one shared tileset, which is then listed once', () => {
    const adding = (x) => (map) => painting(x, makeCell(2, 0))(addTileset(map, rock(), { file: '/ice.tileset.json' }))
    const { content, conflicts } = merge(base, adding(0), adding(1))
    expect([content.tilesets.map(({ slot }) => slot), conflicts]).toEqual([[1, 2], []])
  })

  test('are told when one removes the tileset that the other paints with, though its slot is used again', () => {
    const replacing = (map) => addTileset(removeTileset(map, map.tilesets[0].id), rock({ name: 'ice' }))
    const { content, conflicts } = merge(base, replacing, painting(0, tile('a')))
    expect(content.tilesets.find(({ slot }) => slot === 1).tileset.name).toBe(base.tilesets[0].tileset.name)
    expect([content.tilesets.length, conflicts.length]).toEqual([2, 1])
  })

  test('move an object and a layer, and change them', () => {
    const moving = (map) =>
      groupLayers(moveObjectsToLayer(map, ['coin'], 'far'), ['far'], createGroupLayer({ id: 'g', name: 'g' }))
    const changing = (map) => setLayer(setObjects(map, ['coin'], { name: 'gem' }), 'far', { opacity: 0.5 })
    const { content, conflicts } = merge(base, moving, changing)
    expect([serializeDocument(content, '/a'), conflicts]).toEqual([serializeDocument(changing(moving(base)), '/a'), []])
  })

  test('are told when one removes the layer that the other adds to', () => {
    const adding = (map) => addObjects(map, 'far', [{ ...coin, id: 'key' }])
    const { content, conflicts } = merge(base, (map) => removeLayer(map, 'far'), adding)
    expect([
      allObjects(content)
        .map(({ id }) => id)
        .sort(),
      conflicts,
    ]).toEqual([['coin', 'key'], ['layers/far']])
  })

  test('grow it on opposite sides, and are told when one cuts off what the other painted', () => {
    const sized = (x, width) => (map) => resizeMap(map, { ...map.bounds, x, width })
    expect(merge(base, sized(-2, 6), sized(0, 6))).toMatchObject({
      content: { bounds: { x: -2, width: 8 } },
      conflicts: [],
    })
    expect(merge(base, sized(0, 2), painting(3, tile('a')))).toMatchObject({
      content: { bounds: { width: 4 } },
      conflicts: ['bounds/right'],
    })
  })
})

describe('two people who edit one sprite are told', async () => {
  const { content: base } = await openDocument(`${FIXTURES}/v1/hero.sprite.json`)
  const { id, frames } = base.animations[0]

  test('of a change against a deletion, either way round', () => {
    const [removing, renaming] = [
      (sprite) => removeAnimation(sprite, 'a2'),
      (sprite) => renameAnimation(sprite, 'a2', 'glow'),
    ]
    expect(merge(base, removing, renaming)).toMatchObject({
      content: { animations: { length: 2 } },
      conflicts: ['animations/glow'],
    })
    expect(merge(base, renaming, removing)).toMatchObject({
      content: { animations: { length: 3 } },
      conflicts: ['animations/glow'],
    })
  })

  test('of a notify on a frame that the other removed', () => {
    const noting = (sprite) => addNotifies(sprite, id, [{ id: 'n', name: 'step', frame: frames[1].id }])
    const { content, conflicts } = merge(base, (sprite) => removeFrames(sprite, id, [frames[1].id]), noting)
    expect([content.animations[0].frames, conflicts]).toEqual([frames, [`animations/idle/frames/1`]])
  })

  test('of two new animations with one name', () => {
    const adding = (each) => (sprite) => addAnimation(sprite, createAnimation({ id: each, name: 'run' }))
    const { content, conflicts } = merge(base, adding('x'), adding('y'))
    expect([content.animations.slice(3).map(({ name }) => name), conflicts]).toEqual([
      ['run', 'run 2'],
      ['animations/run/name'],
    ])
  })
})

test('two people may move different items of one list, but not one item two ways', () => {
  const base = createSprite({ animations: 'abcdef'.split('').map((id) => createAnimation({ id, name: id })) })
  const moving = (id, index) => (sprite) => moveAnimation(sprite, id, index)
  const orderOf = ({ content, conflicts }) => [content.animations.map(({ id }) => id).join(''), conflicts]
  expect(orderOf(merge(base, moving('c', 0), moving('d', 6)))).toEqual(['cabefd', []])
  expect(orderOf(merge(base, moving('d', 6), moving('c', 0)))).toEqual(['cabefd', []])
  expect(orderOf(merge(base, moving('c', 0), moving('c', 6)))).toEqual(['cabdef', ['animations/order']])
})
