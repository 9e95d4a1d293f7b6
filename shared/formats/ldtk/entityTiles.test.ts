import { describe, expect, it, vi } from 'vitest'
import { exportDocuments } from '#testing/formats/exports'
import { entity, layer, layerDef, ROCK, THINGS } from '#testing/formats/ldtk'
import { openLevel } from '#testing/formats/openLdtk'
import { exported, openMap, readPicture } from '#testing/formats/tiled'
import { host } from '#testing/host'
import { drawn, INKS, png } from '#testing/images'
import { MapArt } from '../../adapters/MapArt'
import type { TileView } from '../../adapters/Tiles'
import type { RgbaImage } from '../../imaging/image'
import { compileMap } from '../../map/compile/compile'
import { blitBounds, objectBlit } from '../../map/drawing/blits'
import { tileArtBlit } from '../../map/drawing/typeArt'
import { allObjects } from '../../map/layers'
import { withResolvedValues } from '../../project/instances'
import { renderMap } from '../png/renderMap'

const TILE = ['rggb', 'wkmw', 'wmkw', 'bggr']

/** An entity with its top left at 1, 1, whose tile hangs by the middle of its bottom. */
async function levelWith(definition: object, [width, height]: number[], identifier = 'Gate') {
  const tileRect = { tilesetUid: ROCK, x: 4, y: 0, w: 4, h: 4 }
  const entities = [{ uid: 20, identifier, color: '#FF0000', tileRect, pivotX: 0.5, pivotY: 1, ...definition }]
  const placed = entity(identifier, 'gate', { px: [1, 1], width, height })
  const { map, all, notes } = await openLevel(
    { layers: [layerDef(THINGS, 'Things', 'Entities')], entities },
    [layer(THINGS, { entityInstances: [placed] })],
    {},
    { 'rock.png': png(drawn(...Array.from({ length: 16 }, (_, y) => `kkkk${TILE[y] ?? ''}`.padEnd(32, 'k')))) },
  )
  const [types] = all('types')
  const resolved = withResolvedValues(map, () => types)
  const [{ objects }] = compileMap(resolved, 'level').layers
  return { map, types, notes, resolved, json: objects[0], document: { name: 'level', file: null, content: resolved } }
}

/** Down to the last row with anything in it, and without the clear pixels at the ends of rows. */
function lettersOf({ data, width, height }: RgbaImage) {
  const letters = new Map(Object.entries(INKS).map(([letter, ink]) => [String(ink), letter]))
  const at = (index: number) =>
    data[4 * index + 3] ? letters.get(String([...data.subarray(4 * index, 4 * index + 4)])) : '.'
  const rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => at(y * width + x)))
  return rows
    .map((row) => row.join('').replace(/\.+$/, ''))
    .join(' ')
    .trimEnd()
    .split(' ')
}

describe.each([
  ['Stretch', [8, 4], ['', '.rrggggbb', '.wwkkmmww', '.wwmmkkww', '.bbggggrr']],
  ['FitInside', [6, 4], ['', '..rggb', '..wkmw', '..wmkw', '..bggr']],
  ['FitInside', [4, 5], ['', '', '.rggb', '.wkmw', '.wmkw', '.bggr']],
  ['Cover', [8, 4], ['', '.wwmmkkww', '.wwmmkkww', '.bbggggrr', '.bbggggrr']],
  ['FullSizeCropped', [2, 5], ['', '', '.gg', '.km', '.mk', '.gg']],
  ['FullSizeUncropped', [2, 3], ['rggb', 'wkmw', 'wmkw', 'bggr']],
  ['Repeat', [6, 5], ['', '.rggbrg', '.wkmwwk', '.wmkwwm', '.bggrbg', '.rggbrg']],
  ['NineSlice', [7, 5], ['', '.rgggggb', '.wkmkmkw', '.wkmkmkw', '.wmkmkmw', '.bgggggr']],
])('%s in a box of %j', (tileRenderMode, size, rows) => {
  const definition = { tileRenderMode, nineSliceBorders: [1, 1, 2, 1] }

  it('is drawn as LDtk does, on the canvas and in the export, whose object keeps its box', async () => {
    const { map, types, notes, resolved, json, document } = await levelWith(definition, size)
    expect(lettersOf(await renderMap(resolved, 'a', host, { showsValues: true }))).toEqual(rows)
    const [type] = types.types
    expect(tileArtBlit(map, allObjects(map)[0], type, type.art)).toEqual(objectBlit(resolved, allObjects(resolved)[0]))
    const back = await openMap(await exported(document, 'framefall'))
    expect(lettersOf(await renderMap(back.map, 'a', host))).toEqual(rows)
    expect([json.x, json.y, json.width, json.height, json.pivot]).toEqual([1, 1, ...size, [0, 0]])
    expect(Object.keys(notes).filter((key) => key.startsWith('ldtk.'))).toEqual([])
  })

  it('is in the same place in the web adapters', async () => {
    const { resolved } = await levelWith(definition, size)
    const [data, show] = [compileMap(resolved, 'level'), vi.fn<(view: TileView) => void>()]
    new MapArt(data, { tile: () => ({ thing: {}, show }) }, {}).make(data.layers[0])
    const [{ x, y, scaleX, scaleY, frame }] = show.mock.calls[0]
    const [width, height] = [frame.width * scaleX, frame.height * scaleY]
    expect({ x: x - width / 2, y: y - height / 2, width, height }).toEqual(
      blitBounds(objectBlit(resolved, allObjects(resolved)[0])),
    )
  })

  it('keeps its box in Tiled, and its picture if that fills the box', async () => {
    const { json, document } = await levelWith(definition, size)
    const { map } = await openMap(await exported(document, 'tmx'))
    expect(allObjects(map)[0]).toMatchObject({ x: 1, y: 1, width: size[0], height: size[1] })
    expect(lettersOf(await renderMap(map, 'a', host))).toEqual(json.tileBox ? [''] : rows)
  })
})

it('an entity’s tile is in the game with its opacity, and not in the level’s PNG', async () => {
  const { json, document } = await levelWith({ tileOpacity: 0.5 }, [4, 4])
  expect(json).toMatchObject({ type: 'Gate', shape: 'tile', opacity: 0.5 })
  expect(lettersOf(await readPicture(await exported(document, 'png')))).toEqual([''])
})

it('Phaser’s own loader gets an entity as its box', async () => {
  const { files, problems } = await exportDocuments([(await levelWith({}, [4, 4])).document], 'phaser', host)
  const { layers } = JSON.parse(files.find(({ name }) => name === 'level.phaser.json').content)
  expect(layers[0].objects).toMatchObject([{ type: 'Gate', x: 1, y: 1, width: 4, height: 4 }])
  expect([layers[0].objects[0].gid, problems]).toEqual([undefined, []])
})

it('the player’s tile does not stay behind at the spawn', async () => {
  expect((await levelWith({}, [4, 4], 'Player')).json).toMatchObject({ type: 'Player', shape: 'rectangle' })
})
