import { expect, test } from 'vitest'
import { createTileset } from '../create'
import { addTerrain, addTerrainSet, markTerrain } from '../edits/terrainSets'
import { markCollision, setTiles } from '../edits/tiles'
import { isSameTileset, mergeTilesets } from './mergeTilesets'

const FILE = '/game/rock.tileset.json'
const image = { file: '/game/rock.png', width: 64, height: 32 }
const plain = createTileset(image, { tileWidth: 16, tileHeight: 16 })
const withSet = addTerrain(addTerrainSet(plain, { id: 's', name: 'S', kind: 'corner' }), 's', {
  name: 'T',
  color: '#00ff00',
})
const base = markCollision(withSet, [0], 'blocked')

test('changes to different tiles, and to different settings of one, are all kept', () => {
  const ours = (tileset) => markTerrain(markCollision(tileset, [1], 'oneWay'), 's', 0, [1], 1)
  const theirs = (tileset) => ({
    ...markTerrain(markCollision(setTiles(tileset, [1], { probability: 3 }), [0], 'empty'), 's', 2, [3], 1),
    name: 'stone',
  })
  expect(mergeTilesets(base, ours(base), theirs(base), FILE)).toEqual(ours(theirs(base)))
})

test('where both changed one thing, ours holds', () => {
  const merged = mergeTilesets(base, markCollision(base, [1], 'oneWay'), markCollision(base, [1, 2], 'blocked'), FILE)
  expect([1, 2].map((key) => merged.tiles.get(key)?.collision)).toEqual(['oneWay', 'blocked'])
})

test('a widened image is no change to its tileset, but a mark is', () => {
  expect(isSameTileset(base, { ...base, image: { ...image, width: 96 } }, FILE)).toBe(true)
  expect(isSameTileset(base, withSet, FILE)).toBe(false)
})
