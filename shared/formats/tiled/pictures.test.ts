import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import {
  collisionRows,
  differingPixels,
  exported,
  hasRasterizer,
  openMap,
  patterned,
  rasterize,
  readPicture,
  rockTileset,
  savedAndReopened,
  tiledFile,
  tileLayer,
  tmx,
} from '#testing/formats/tiled'
import { mapKeeping, patched } from '../../base/patching'
import { setTiles } from '../../map/edits/tiles'
import { mapLayers } from '../../map/layers'
import type { GameMap, MapTileset } from '../../map/model'

/** Tiled blends in 8 bits with premultiplied alpha, which rounds at each layer. */
const BLENDING_TOLERANCE = 1

/** Tiled also draws the outlines of shapes, which are no part of the art; and before 1.9 it ignores a tile's `rect`. */
function withoutWhatDiffers(map: GameMap) {
  const withoutRects = (use: MapTileset) => {
    const parts = [...use.tileset.tiles].filter(([, { rect }]) => rect).map(([key]) => key)
    return parts.length === 0 ? use : { ...use, tileset: setTiles(use.tileset, parts, { rect: undefined }) }
  }
  return mapLayers(patched(map, { tilesets: mapKeeping(map.tilesets, withoutRects) }), (layer) => {
    if (layer.kind !== 'objects' || layer.objects.every(({ shape }) => shape.kind === 'tile')) return layer
    return { ...layer, objects: layer.objects.filter(({ shape }) => shape.kind === 'tile') }
  })
}

function withoutRepeats(map: GameMap) {
  return mapLayers(map, (layer) =>
    layer.kind === 'image' ? patched(layer, { repeatX: false, repeatY: false }) : layer,
  )
}

const NONE = { tmx: 0, tmj: 0, png: 0 }

/** How many pixels of each export differ from Tiled's picture of the original. */
async function differences(file: string, tolerance = 0) {
  const { document, map } = await openMap(file)
  const reopened = await savedAndReopened(document)
  const original = await rasterize(file)
  expect(original.data.some(Boolean)).toBe(true)
  // Tiled 1.8 ignores an image layer's repeat in JSON, so the two syntaxes are compared without it.
  const unrepeated = { ...reopened, content: withoutRepeats(reopened.content) }
  const ownFormat = file.endsWith('.tmj') ? 'tmj' : 'tmx'
  const counts: Record<string, number> = {}
  for (const format of ['tmx', 'tmj'] as const) {
    const copy = await exported(reopened, format)
    const [drawn, expected] =
      unrepeated.content === reopened.content || format === ownFormat
        ? [await rasterize(copy), original]
        : [await rasterize(await exported(unrepeated, format)), await rasterize(await exported(unrepeated, ownFormat))]
    counts[format] = differingPixels(drawn, expected)
    const back = await openMap(copy)
    expect(collisionRows(back.map), `through ${format}`).toEqual(collisionRows(map))
    expect(readFileSync(await exported(back.document, format), 'utf8'), `through ${format}`).toBe(
      readFileSync(copy, 'utf8'),
    )
  }

  const comparable = { ...document, content: withoutWhatDiffers(map) }
  const art = comparable.content === map ? original : await rasterize(await exported(comparable, 'tmx'))
  const ours = await readPicture(await exported(comparable, 'png'))
  return { ...counts, png: differingPixels(ours, art, tolerance) }
}

describe.skipIf(!hasRasterizer || !hasCorpus)('real maps look the same after a round trip, and in our picture', () => {
  test.for([
    ['maps/desert/desert.tmx', 0],
    ['maps/encodings/tiled_base64_gzip.tmx', 0],
    ['maps/encodings/tiled_base64_zlib_infinite.tmx', 0],
    ['maps/encodings/tiled_base64_zstandard.tmx', 0],
    ['maps/encodings/tiled_csv.tmx', 0],
    ['maps/encodings/tiled_flipped.tmx', 0],
    ['maps/melon-platformer/map/map1.tmx', BLENDING_TOLERANCE],
    ['maps/outside/orthogonal-outside.tmx', 0],
    ['maps/sewers/sewers.tmx', 0],
    ['maps/sunny-land/maps/level_1.tmj', 0],
    // Several translucent pictures lie over each other.
    ['tiled-examples/sticker-knight/map/sandbox.tmx', 2 * BLENDING_TOLERANCE],
    ['tiled-examples/sticker-knight/map/sandbox2.tmx', 2 * BLENDING_TOLERANCE],
    ['tiled-examples/sticker-knight/ui/title.json', BLENDING_TOLERANCE],
  ] as const)('%s', { timeout: 120_000 }, async ([name, tolerance]) => {
    expect(await differences(corpusPath(name), tolerance)).toEqual(NONE)
  })
})

describe.skipIf(!hasRasterizer)('made-up maps look the same after a round trip, and in our picture', () => {
  const rows = ['12.4', '.67.', '8..3']
  const flips = Array.from({ length: 12 }, (_, at) => (at % 8) * 2 ** 29 + 1 + (at % 2))
  const flipped = `<layer name="flipped" width="4" height="3"><data encoding="csv">${flips.join()}</data></layer>`
  const tall = `<tileset firstgid="1" name="tall" tilewidth="24" tileheight="32"><image source="rock.png"/></tileset>`
  const objects = (...listed: string[]) =>
    `<objectgroup name="things">${listed.map((each, at) => `<object id="${at + 1}" ${each}/>`).join('')}</objectgroup>`

  const maps: Record<string, [text: string, tolerance?: number]> = {
    'every flip of a tile': [tmx(rockTileset() + flipped)],
    'every flip of an oversized tile': [tmx(tall + flipped)],
    'a tile offset': [tmx(rockTileset('<tileoffset x="3" y="-5"/>') + flipped + objects('gid="3" x="20" y="40"'))],
    'groups that hand down their offset, opacity and tint': [
      tmx(`${rockTileset()}${tileLayer('under', rows)}
        <group name="outer" offsetx="5" offsety="-3" opacity="0.8" tintcolor="#ff8040">
          <group name="inner" offsetx="-9" tintcolor="#80ffff">${tileLayer('over', rows, 'opacity="0.5"')}</group>
          <group name="hidden" visible="0">${tileLayer('unseen', rows, 'offsety="7"')}</group>
          <imagelayer name="sky" offsetx="30" offsety="25"><image source="rock.png"/></imagelayer>
        </group>`),
      BLENDING_TOLERANCE,
    ],
    'a translucent tint': [
      tmx(rockTileset() + tileLayer('a', ['1...', '.1..', '....'], 'tintcolor="#80ff8040"')),
      BLENDING_TOLERANCE,
    ],
    'tile objects stretched, flipped and turned by quarters': [
      tmx(
        rockTileset() +
          objects(
            'gid="1" x="0" y="32" width="32" height="32"',
            `gid="${2 ** 31 + 2}" x="40" y="4" width="16" height="16" rotation="90"`,
            `gid="${2 ** 30 + 3}" x="60" y="30" width="32" height="16" rotation="180"`,
          ),
      ),
    ],
    'tile objects between pixels': [
      tmx(
        rockTileset() +
          objects(
            'gid="1" x="0.333" y="20.667"',
            'gid="2" x="20.5" y="20.5"',
            `gid="${2 ** 31 + 2}" x="41.4" y="40.25"`,
            `gid="${2 ** 30 + 3}" x="2.5" y="44.6"`,
          ),
      ),
    ],
    'a tile object shrunk by a tenth': [tmx(rockTileset() + objects('gid="6" x="2" y="40" width="14.4" height="36"'))],
    'a tile object at an angle': [
      tmx(rockTileset() + objects('gid="6" x="20" y="20" width="24" height="16" rotation="30"')),
    ],
    templates: [
      tmx(
        `${rockTileset()}<tileset firstgid="9" source="parts/props.tsx"/>${objects('template="parts/crate.tx" x="8" y="40"', 'template="parts/crate.tx" x="30" y="20" width="16" height="16"')}`,
      ),
    ],
    'an infinite map left of and above the origin': [
      tmx(
        `${rockTileset()}<layer name="a" width="4" height="3"><data encoding="csv">
           <chunk x="-20" y="-2" width="2" height="2">1,2,3,4</chunk><chunk x="3" y="1" width="1" height="1">5</chunk>
         </data></layer>${objects('gid="6" x="-40" y="0"')}`,
        { infinite: 1 },
      ),
    ],
  }
  for (const order of ['right-up', 'left-down', 'left-up']) {
    maps[`overlapping tiles drawn ${order}`] = [
      tmx(tall + tileLayer('a', ['1212', '2121', '1122']), { renderorder: order }),
    ]
  }
  for (const alignment of ['topleft', 'center', 'right', 'bottom']) {
    const tileset = rockTileset('', `objectalignment="${alignment}"`)
    maps[`tile objects aligned ${alignment}`] = [
      tmx(tileset + objects('gid="2" x="16" y="16"', 'gid="7" x="40" y="24" width="32" height="16" rotation="90"')),
    ]
  }
  const beside = {
    'parts/crate.tx':
      '<template><tileset firstgid="1" source="props.tsx"/><object gid="6" width="24" height="24"/></template>',
    'parts/props.tsx': `<tileset name="props" tilewidth="8" tileheight="8" tilecount="1" columns="0">
      <tile id="5"><image source="crate.png" width="8" height="8"/></tile></tileset>`,
    'parts/crate.png': patterned(8, 8),
  }

  test.for(Object.keys(maps))('%s', { timeout: 60_000 }, async (name) => {
    const [text, tolerance] = maps[name]
    expect(await differences(tiledFile(text, beside), tolerance)).toEqual(NONE)
  })
})
