import { readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { exportDocuments } from '#testing/formats/exports'
import {
  collisionRows,
  exported,
  openMap,
  readPicture,
  rockTileset,
  savedAndReopened,
  tiledFile,
  tileLayer,
  tmx,
} from '#testing/formats/tiled'
import { host } from '#testing/host'
import { collisionCode } from '../../map/cell'
import { gridFromCells } from '../../map/cellGrid'
import { createObject, createObjectLayer } from '../../map/create'
import { setLayer } from '../../map/edits/layers'
import { markCollision, setTiles } from '../../map/edits/tiles'
import { updateTileset } from '../../map/edits/tilesets'
import { allObjects } from '../../map/layers'
import type { GameMap } from '../../map/model'
import { withPaths } from '../../project/documents'

const named = (content: GameMap, name = 'level') => ({ name, file: null, content })
const withoutFolders = (map: GameMap) =>
  withPaths(map, (path, role) => (role === 'origin' ? '' : path.split('/').at(-1)!))

const PROPERTIES = `<properties>
  <property name="__proto__" value="a &quot;b&quot; &lt;c&gt; &amp; 한글 🎮"/>
  <property name="lines">one\n\ttwo&#13; </property>
  <property name="hp" type="int" value="-3"/><property name="speed" type="float" value="1.5"/>
  <property name="boss" type="bool" value="true"/><property name="glow" type="color" value="#80112233"/>
  <property name="script" type="file" value="../scripts/a.lua"/><property name="target" type="object" value="7"/>
  <property name="facing" propertytype="Direction" value="north"/>
  <property name="stats" type="class" propertytype="Stats"><properties><property name="__proto__" type="int" value="2"/>
    <property name="inner" type="class"><properties><property name="on" type="bool" value="true"/></properties></property>
  </properties></property></properties>`

const EVERYTHING = tmx(
  `${PROPERTIES}${rockTileset(
    `${PROPERTIES}<tileoffset x="1" y="2"/><transformations hflip="1" vflip="0" rotate="1" preferuntransformed="0"/>
    <tile id="5" class="Water" probability="0">${PROPERTIES}<animation><frame tileid="6" duration="70"/></animation>
      <objectgroup><object id="1" x="1" y="1" width="2" height="2"/></objectgroup></tile>
    <wangsets><wangset name="w" type="edge" tile="5">${PROPERTIES}<wangcolor name="c" color="#112233" tile="1">${PROPERTIES}</wangcolor>
      <wangtile tileid="5" wangid="1,0,1,0,0,0,0,0"/></wangset></wangsets>`,
    'class="Set" objectalignment="top" tilerendersize="grid" fillmode="preserve-aspect-fit"',
  )}
  <group id="4" name="g" class="Room" locked="1" parallaxx="0.5" tintcolor="#80ff0000">${PROPERTIES}
    ${tileLayer('background', ['12..', '....', '..68'], 'id="2" opacity="0.25" visible="0"', PROPERTIES)}
    <imagelayer id="9" name="i" offsetx="0" offsety="4" repeaty="1"><image source="rock.png"/></imagelayer></group>
  <objectgroup id="3" name="o" color="#00ff00" draworder="index">
    <object id="7" name="a&#10;b" class="Door" x="1.25" y="2" width="3" height="4" rotation="45" visible="0">${PROPERTIES}</object>
    <object id="1" x="1" y="2"><point/></object><object id="2" width="5" height="6"><ellipse/></object>
    <object id="3"><polygon points="0,0 1.5,-2 3,4"/></object><object id="4"><polyline points="0,0 1,2"/></object>
    <object id="5" width="50" height="20"><text fontfamily="Serif" pixelsize="9" wrap="1" kerning="0" color="#ff0000" halign="center"> 안녕 ]]&gt;\n</text></object>
  </objectgroup>`,
  { class: 'Level', backgroundcolor: '#80102030', parallaxoriginx: 3, renderorder: 'left-up' },
)

test('typed properties are read as they were meant', async () => {
  const { map } = await openMap(tiledFile(EVERYTHING))
  expect(map.properties?.map(({ value }) => value)).toMatchObject([
    'a "b" <c> & 한글 🎮',
    'one\n\ttwo\r ',
    -3,
    1.5,
    true,
    '#11223380',
    expect.stringMatching(/\/scripts\/a\.lua$/),
    allObjects(map)[0].id,
    'north',
    [{ name: '__proto__', value: 2 }, { value: [{ name: 'on', value: true }] }],
  ])
})

describe.for(['tmx', 'tmj'] as const)('through %s', (format) => {
  const roundTrip = async (map: GameMap) =>
    (await openMap(await exported(await savedAndReopened(named(map)), format))).map

  test('everything in a map comes back', async () => {
    const { map } = await openMap(tiledFile(EVERYTHING))
    // Its collision is stated by then, and is not asked about.
    expect(withoutFolders(await roundTrip(map))).toEqual(withoutFolders({ ...map, collisionAnswers: undefined }))
  })

  test("the user's corrections come back, and nothing is doubled", async () => {
    const file = tiledFile(
      tmx(rockTileset() + tileLayer('walls', ['1111', '2..2', '3333']) + tileLayer('ground', ['....', '.11.', '....'])),
    )
    let { map } = await openMap(file)
    map = updateTileset(map, map.tilesets[0].id, (tileset) =>
      setTiles(markCollision(tileset, [1], 'oneWay'), [2], { collision: 'empty' }),
    )
    map = setLayer(map, map.layers[1].id, { collides: false })
    const collision = gridFromCells({ x: 0, y: 0, width: 2 }, [collisionCode('empty'), 0, 0, collisionCode('blocked')])
    map = {
      ...map,
      collision,
      spawn: { x: 8, y: 16 },
      body: { gravity: 900 },
      bounds: { x: -1, y: 0, width: 5, height: 3 },
    }

    const back = await roundTrip(await roundTrip(map))
    expect(collisionRows(back)).toEqual(['..###', '.-#.-', '.....'])
    expect(back).toMatchObject({
      collision,
      spawn: map.spawn,
      body: map.body,
      bounds: map.bounds,
      properties: undefined,
    })
    expect(back.layers).toMatchObject([{ collides: true }, { collides: false, properties: undefined }])
    expect(back.tilesets).toHaveLength(1)
  })
})

test('a collision layer that was edited in Tiled is believed', async () => {
  const { document } = await openMap(tiledFile(tmx(rockTileset() + tileLayer('walls', ['....', '....', '1111']))))
  const file = await exported(document, 'tmx')
  writeFileSync(file, readFileSync(file, 'utf8').replace('9,9,9,9', '0,10,9,9'))
  expect(collisionRows((await openMap(file)).map)).toEqual(['....', '....', '.-##'])
})

test('TMJ is as Phaser needs it', async () => {
  const { document } = await openMap(
    tiledFile(tmx(rockTileset('<tile id="0" class="Wall"/>') + tileLayer('a', ['....', '....', '1112']))),
  )
  const json = JSON.parse(readFileSync(await exported(document, 'tmj'), 'utf8'))
  const usual = { type: 'tilelayer', x: 0, y: 0, opacity: 1 }
  expect(json).toMatchObject({
    version: '1.10',
    infinite: false,
    tilesets: [
      { firstgid: 1, image: 'rock.png', tiles: [{ id: 0, type: 'Wall' }] },
      { firstgid: 9, name: 'collision', image: 'collision-16x16.png', tilecount: 11 },
    ],
    layers: [
      { ...usual, visible: true },
      { ...usual, name: 'collision', visible: false, data: [0, 0, 0, 0, 0, 0, 0, 0, 9, 9, 9, 0] },
    ],
  })
  expect(json.tilesets[1].tiles[1].properties).toContainEqual({ name: 'oneWay', type: 'bool', value: true })
})

test('control characters survive in TMJ, and are reported in TMX, which has no way to write them', async () => {
  const map = { ...(await openMap(tiledFile(tmx('')))).map, type: 'a\u0001b\ud800' }
  expect((await openMap(await exported(named(map), 'tmj'))).map.type).toBe(map.type)
  expect((await openMap(await exported(named(map), 'tmx'))).map.type).toBe('a\ufffdb\ufffd')
  expect((await exportDocuments([named(map)], 'tmx', host)).problems).toMatchObject([
    { key: 'tiled.controlCharacters' },
  ])
})

test("a sprite goes out as a point, and a map's name cannot leave the folder", async () => {
  const objects = [
    createObject({ x: 1, y: 2, shape: { kind: 'sprite', file: '/art/bat.sprite.json', animation: 'fly' } }),
  ]
  const map = { ...(await openMap(tiledFile(tmx('')))).map, layers: [createObjectLayer({ name: 'o', objects })] }
  const { files, problems } = await exportDocuments([named(map, '../a"b')], 'tmj', host)
  expect(files.at(-1)?.name).toBe('_._a_b.tmj')
  expect(JSON.parse(String(files.at(-1)?.content)).layers[0].objects).toMatchObject([
    { id: 1, point: true, properties: [{ value: 'bat' }, { value: 'fly' }, { value: false }] },
  ])
  expect(problems).toMatchObject([{ key: 'tiled.spritesAsPoints' }])
})

test.for(['tmx', 'tmj', 'framefall'])(
  '%s keeps a layer’s blend mode, and the opacity that an object is drawn with',
  async (format) => {
    const things =
      '<objectgroup opacity="0.5" mode="screen"><object id="1" gid="2" x="0" y="16" opacity="0.5"/></objectgroup>'
    const { document } = await openMap(tiledFile(tmx(rockTileset() + things)))
    const back = await openMap(await exported(await savedAndReopened(document), format))
    expect(back.map.layers[0]).toMatchObject({ blendMode: 'screen', objects: [{ opacity: 0.5 }] })
    expect((await readPicture(await exported(back.document, 'png'))).data[3]).toBe(63)
  },
)
