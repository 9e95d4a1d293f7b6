import { describe, expect, it } from 'vitest'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { OVERGROWN } from '#testing/maps/overgrown'
import { writeFileSync } from 'node:fs'
import { renderMap } from '../../formats/png/renderMap'
import { createImage } from '../../imaging/image'
import { importSource } from '../../pipeline/import/importSource'
import { serializeDocument } from '../../project/documents'
import { compileMap } from '../compile/compile'
import { allLayers } from '../layers'

/** No two tiles are alike, and each has holes. */
const SHEET = createImage(64, 64)
SHEET.data.forEach((_, at) => (SHEET.data[at] = at % 4 === 3 ? ((at * 7) % 5 ? 255 : 0) : (at * at * 31) % 251))

describe.each(Object.entries(OVERGROWN))('a %s rule layer', (name, make) => {
  it.each([
    ['framefall', 'room.json'],
    ['tmx', 'room.tmx'],
    ['tmj', 'room.tmj'],
    ['framefall --chunk 4', 'room.json'],
  ])('looks and collides the same from %s', async (format, exported) => {
    const root = temporaryFolder({ 'tiles.png': png(SHEET) })
    const map = { ...make(`${root}/tiles.png`), clip: { width: 96, height: 40 } }
    writeFileSync(`${root}/room.map.json`, serializeDocument(map, `${root}/room.map.json`))
    expect(await framefall(root, `export ./room.map.json -o ./out --format ${format}`)).toMatchObject({
      status: 0,
      stderr: '',
    })

    const [{ content }] = (await importSource(`${root}/out/${exported}`, host)).documents
    const pictures = await Promise.all(
      [map, format.startsWith('tm') ? { ...content, clip: map.clip } : content].map((each) =>
        renderMap(each, 'room', host),
      ),
    )
    expect(Buffer.compare(pictures[0].data, pictures[1].data)).toBe(0)
    expect(compileMap(content, 'room').collision).toEqual(compileMap(map, 'room').collision)
    expect(allLayers(content).some(({ kind }) => kind === 'objects')).toBe(
      name === 'scattered' && format.startsWith('tm'),
    )
  })
})
