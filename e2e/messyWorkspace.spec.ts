import { readFileSync } from 'node:fs'
import { serializeDocument } from '#shared/project/documents'
import { MESSES, type Files } from '#testing/badInput/messes'
import { zipOf } from '#testing/formats/zip'
import { mapOf } from '#testing/maps/lettered'
import { expect, test } from './app'
import { blockSheet, writeFile } from './art'
import { flatRock, MapCanvas } from './mapCanvas'

test('a workspace from other machines is shown, followed and saved as a clean one', async ({ launch, folder }) => {
  const art = `${folder}/Art/바위 그림`.normalize('NFD')
  const [mapFile, tilesetFile] = [`${folder}/CAVE.MAP.JSON`, `${folder}/Sets/rock.tileset.json`]
  const tileset = flatRock(art)
  const map = mapOf(['ab'])
  map.tilesets = [{ ...map.tilesets[0], tileset, shared: { file: tilesetFile } }]
  const cleanMap = serializeDocument(map, mapFile)
  const clean: Files = {
    [mapFile]: Buffer.from(cleanMap),
    [tilesetFile]: Buffer.from(serializeDocument(tileset, tilesetFile)),
    [`${folder}/Framefall.JSON`]: Buffer.from('{ "archives": [{ "zip": "zips/용사.zip", "into": "art/용사" }] }'),
  }
  const messy = [
    'comments and a trailing comma',
    'another case in stored paths',
    'backslashes in stored paths',
    'CRLF',
    'UTF-16 LE',
    'litter in every folder',
  ].reduce((files, name) => MESSES[name](files), clean)
  for (const [file, bytes] of Object.entries(messy)) writeFile(file, bytes)
  writeFile(`${folder}/zips/용사.zip`.normalize('NFD'), zipOf({ 'walk/0.png': blockSheet(1) }))

  const app = await launch(folder)
  await expect(app.status).toHaveText('Unpacked 1 file.')
  expect(readFileSync(`${folder}/Art/용사/walk/0.png`)).toEqual(blockSheet(1))
  await expect(app.file('Thumbs.db')).toHaveCount(0)

  await app.drop(mapFile)
  const canvas = new MapCanvas(app, mapFile)
  await canvas.expectTile(1, 0, 'b')
  flatRock(art, {}, 'hgfedcba')
  await canvas.expectTile(1, 0, 'g')
  await expect(app.problems).toHaveText([])

  await app.save()
  await expect.poll(() => readFileSync(mapFile, 'utf8')).toBe(cleanMap)

  await app.drop(writeFile(`${folder}/copy.txt`, cleanMap))
  await expect(app.tab('copy')).toBeVisible()
  await app.save(`${folder}/copy.map.json`)
  expect(readFileSync(`${folder}/copy.map.json`, 'utf8')).toBe(cleanMap)
})
