import { basename } from 'pathe'
import { expect, test } from 'vitest'
import { createCollection } from '#shared/map/create'
import { exportDocuments } from '#testing/formats/exports'
import { openMap, patterned, rockTileset, tiledFile, tileLayer, tmx } from '#testing/formats/tiled'
import { host } from '#testing/host'

async function exportForPhaser(document) {
  const { files, problems } = await exportDocuments([document], 'phaser', host)
  const read = (name: string) => JSON.parse(String(files.find((file) => file.name === name)!.content))
  return {
    names: files.map(({ name }) => basename(name)),
    ours: read('level.json'),
    tiled: read('level.phaser.json'),
    problems,
  }
}

test('both files name the same images, each written once', async () => {
  const other = rockTileset().replace('firstgid="1"', 'firstgid="9"').replace('rock.png', 'old/rock.png')
  const file = tiledFile(tmx(rockTileset() + other + tileLayer('ground', ['1..9', '....', '....'])), {
    'old/rock.png': patterned(64, 32),
  })
  const { names, ours, tiled, problems } = await exportForPhaser((await openMap(file)).document)
  expect(names).toEqual(['rock.png', 'rock.2.png', 'collision-16x16.png', 'level.json', 'level.phaser.json'])
  expect(ours.tilesets.map(({ image }) => image)).toEqual(names.slice(0, 2))
  expect(tiled.tilesets.map(({ image }) => image)).toEqual(names.slice(0, 3))
  expect(problems).toEqual([])
})

test('a tileset that Phaser would draw wrongly is named, and one that it would throw on is left out', async () => {
  const { document, map } = await openMap(tiledFile(tmx(rockTileset('', 'tilerendersize="grid"'))))
  const tilesets = [...map.tilesets, { id: 'empty', slot: 2, tileset: createCollection('empty') }]
  const { tiled, problems } = await exportForPhaser({ ...document, content: { ...map, tilesets } })
  expect(tiled.tilesets.map(({ name }) => name)).toEqual(['rock', 'collision'])
  expect(problems).toMatchObject([{ key: 'engines.phaserTilesets', values: { items: 'rock' } }])
})
