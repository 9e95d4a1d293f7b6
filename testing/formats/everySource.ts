import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { deflateSync, gzipSync } from 'node:zlib'
import { Transformer } from '@napi-rs/image'
import { GifWriter } from 'omggif'
import { join } from 'pathe'
import type { Files } from '../badInput/messes'
import { framefall } from '../cli/run'
import { filesIn, temporaryFolder } from '../files'
import { drawn, png } from '../images'
import { animatedWebp, apng } from './animated'
import * as ase from './aseprite'
import { cocosPlist, unityMeta } from './atlases'
import { castle } from './ldtk'
import { patterned, tileLayer, tmx } from './tiled'
import { OBJECT_TYPES, TILED_GAME } from './tiledProject'
import { CASTLE } from '../maps/castle'
import { zipOf } from './zip'

/** It has a capital, Hangul and a space, for a stored path to get wrong. */
export const ART = 'Art/그림 모음'

/** One of each kind of source, as a path among `everySource()`'s files. */
export const SOURCES = {
  'sprite document': '용사.sprite.json',
  'sprite document of a folder': 'knight.sprite.json',
  'map document': 'cave.map.json',
  'tileset document': `${ART}/rock.tileset.json`,
  'world document': 'rooms/castle.world.json',
  'framefall.json': 'listed/framefall.json',
  TMX: 'cave.tmx',
  TMJ: 'mine.tmj',
  TSX: `${ART}/rock.tsx`,
  TSJ: `${ART}/ore.tsj`,
  'Tiled project': 'tiled/game.tiled-project',
  'Tiled world': 'tiled/maps/castle.world',
  'Tiled object types': 'old/objecttypes.xml',
  'LDtk project': 'castle.ldtk',
  'LDtk level': 'castle/Vault.ldtkl',
  'JSON atlas': 'packed.json',
  'XML atlas': 'starling.xml',
  'libGDX atlas': 'gdx.atlas',
  'Cocos plist': 'cocos.plist',
  'Unity meta': 'unity.png.meta',
  'exported sprite': 'exported/용사.json',
  'exported map': 'exported/cave.json',
  'exported world': 'world/cave.json',
  'exported rooms': 'rooms/exported/castle.json',
  PNG: `${ART}/용사.png`,
  BMP: 'old.bmp',
  WebP: 'web.webp',
  JPEG: 'photo.jpg',
  'animated PNG': 'flame.png',
  'animated WebP': 'smoke.webp',
  GIF: 'spark.gif',
  Aseprite: 'slime.aseprite',
  'frame folder': `${ART}/knight`,
  ZIP: 'knight.zip',
}

export const PATTERNED_WORLD = 'patterned/rooms.world'

const SHEET = drawn('........', '.rg..bw.', '.gr..wb.', '........')
export const FRAMES = {
  '대기/1.png': png(drawn('rg', 'gr')),
  '대기/2.png': png(drawn('bw', 'wb')),
  'run fast/1.png': png(drawn('rr', 'gg')),
  'run fast/2.png': png(drawn('bb', 'ww')),
}

export const within = (folder: string, files: object) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`${folder}/${name}`, bytes]))

let made: Files | undefined

/** Small, sound files of every kind that Framefall reads, which between them use most of each format. */
export async function everySource(): Promise<Files> {
  if (made) return made
  const root = temporaryFolder({
    ...pictures(),
    ...atlases(),
    ...engineAtlases(),
    ...tiledFiles(),
    ...within('tiled', TILED_GAME),
    [SOURCES['Tiled object types']]: OBJECT_TYPES,
    [PATTERNED_WORLD]: pretty({
      type: 'world',
      patterns: [{ regexp: 'room_(\\d+)_(\\d+)\\.tmx', multiplierX: 64, multiplierY: 48, offsetX: -64, offsetY: 0 }],
    }),
    'patterned/room_1_2.tmx': tmx(''),
    ...castle('castle', `${ART}/rock.png`),
    ...archives(),
  })
  cpSync(CASTLE, join(root, 'rooms'), { recursive: true })
  const run = async (...args: string[]) => {
    const { status, stderr } = await framefall(root, args)
    if (status !== 0) throw new Error(stderr)
  }
  await run('import', `./${SOURCES.TSX}`, '-o', `./${ART}`)
  for (const source of [SOURCES.PNG, SOURCES['frame folder'], SOURCES.TMX])
    await run('import', `./${source}`, '-o', './')

  const mapFile = join(root, SOURCES['map document'])
  const map = JSON.parse(readFileSync(mapFile, 'utf8'))
  map.player = { sprite: SOURCES['sprite document'] }
  writeFileSync(mapFile, pretty(map))

  await run('export', `./${SOURCES['sprite document']}`, mapFile, '-o', './exported')
  await run('export', mapFile, '--chunk', '2', '-o', './world')
  const files = Object.entries(filesIn(root, 'base64')).map(([name, text]) => [name, Buffer.from(text, 'base64')])
  return (made = Object.fromEntries(files))
}

const pretty = (value: unknown) => JSON.stringify(value, null, 2)

function pictures() {
  const sheet = () => Transformer.fromRgbaPixels(SHEET.data, SHEET.width, SHEET.height)
  const gif: number[] = []
  const writer = new GifWriter(gif, 3, 2, { palette: [0, 0xff0000, 0x00ff00, 0x0000ff], loop: 0 })
  writer.addFrame(0, 0, 3, 2, [1, 2, 3, 0, 1, 1], { transparent: 0, disposal: 2, delay: 5 })
  writer.addFrame(1, 0, 2, 2, [3, 3, 3, 2], { disposal: 3 })
  writer.end()
  const patches = [{ image: SHEET }, { image: drawn('h.'), x: 2, blends: true, disposal: 1 }]
  const layers = [ase.layer({ type: 1 }), ase.layer({ depth: 1, blend: 1 }), ase.layer({ type: 2 })]
  const first = [
    ase.palette(0, [1, 2, 3, 255]),
    ase.tileset(drawn('.', 'r', 'g')),
    ...layers,
    ase.cel(1, drawn('rg')),
    ase.userData('step', [['volume', [...ase.words(6), ...ase.dwords(3)]]]),
    ase.tags({ name: 'idle', from: 0, to: 1, repeat: 2 }, { name: 'hit', from: 1, to: 2, direction: 2 }),
    ase.slice('hurt', [0, 0, 0, 2, 1, 1, 1]),
  ]
  return {
    [SOURCES.PNG]: png(SHEET),
    [SOURCES.BMP]: sheet().bmpSync(),
    [SOURCES.WebP]: sheet().webpLosslessSync(),
    [SOURCES.JPEG]: sheet().jpegSync(),
    [SOURCES['animated PNG']]: apng(patches),
    [SOURCES['animated WebP']]: animatedWebp(patches),
    [SOURCES.GIF]: Uint8Array.from(gif),
    [SOURCES.Aseprite]: ase.aseprite([
      first,
      [ase.linkedCel(1, 0), ase.tilemapCel(2, [1, 2])],
      [ase.rawCel(1, drawn('bw'))],
    ]),
    ...within(SOURCES['frame folder'], FRAMES),
  }
}

function engineAtlases() {
  const frames = { run_1: { frame: '{{1,1},{2,3}}', rotated: true, offset: '{0,0.5}', sourceSize: '{4,4}' } }
  return {
    [SOURCES['libGDX atlas']]: 'gdx.png\nsize:8,4\nrun\nindex:1\nbounds:1,1,2,3\noffsets:1,0,4,4\nrotate:true\n',
    [SOURCES['Cocos plist']]: cocosPlist({ frames, metadata: { format: 2, textureFileName: 'cocos.png' } }),
    [SOURCES['Unity meta']]: unityMeta([{ name: 'run_0', rect: [0, 0, 4, 4] }]),
    'gdx.png': png(SHEET),
    'cocos.png': png(SHEET),
    'unity.png': png(SHEET),
  }
}

function atlases() {
  const frame = (x: number) => ({
    frame: { x, y: 1, w: 2, h: 2 },
    rotated: x > 1,
    spriteSourceSize: { x: 1, y: 1, w: 2, h: 2 },
    sourceSize: { w: 4, h: 4 },
    pivot: { x: 0.5, y: 1 },
    duration: 80,
  })
  const meta = {
    image: SOURCES.PNG,
    frameTags: [{ name: '걷기', from: 0, to: 1, direction: 'pingpong', repeat: '2', data: 'step' }],
    slices: [{ name: 'hurt', keys: [{ frame: 0, bounds: { x: 0, y: 0, w: 2, h: 2 }, pivot: { x: 1, y: 1 } }] }],
    layers: [{ name: 'sound', cels: [{ frame: 1, data: 'thud' }] }],
  }
  return {
    [SOURCES['JSON atlas']]: pretty({ frames: { 'walk 1': frame(1), 'walk 2': frame(5) }, meta }),
    [SOURCES['XML atlas']]: `<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="${SOURCES.PNG}">
  <SubTexture name="걷기1" x="1" y="1" width="2" height="2" frameX="-1" frameY="-1" frameWidth="4" frameHeight="4"/>
  <SubTexture name="걷기2" x="5" y="1" width="2" height="2" rotated="true" pivotX="1" pivotY="2"/>
</TextureAtlas>`,
  }
}

function tiledFiles() {
  const gids = [0, 0, 0, 0, 0, 5, 6, 0, 1, 2, 2, 0x8000_0003]
  const words = Buffer.from(Uint32Array.from(gids).buffer)
  const packed = (compression: string, bytes: Buffer) =>
    `<layer name="${compression}" width="4" height="3">
      <data encoding="base64" compression="${compression}">${bytes.toString('base64')}</data></layer>`
  // One frame of one raw block.
  const zstd = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 48, 0x81, 0x01, 0, ...words])
  const grid = { tilewidth: 16, tileheight: 16 }
  return {
    [`${ART}/rock.png`]: patterned(64, 32),
    [`${ART}/하늘.png`]: patterned(8, 8),
    [SOURCES.TSX]: `<tileset name="rock" tilewidth="16" tileheight="16" tilecount="8" columns="4" margin="0" spacing="0">
  <image source="rock.png" width="64" height="32"/>
  <tile id="0" probability="2"><properties><property name="solid" type="bool" value="true"/></properties></tile>
  <tile id="1"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
  <tile id="4"><animation><frame tileid="4" duration="100"/><frame tileid="5" duration="50"/></animation></tile>
  <wangsets><wangset name="earth" type="corner" tile="0"><wangcolor name="dirt" color="#ff0000" tile="-1"/>
    <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>
</tileset>`,
    [SOURCES.TSJ]: pretty({
      type: 'tileset',
      name: 'ore',
      ...grid,
      tiles: [{ id: 3, image: '하늘.png', imagewidth: 8, imageheight: 8, x: 0, y: 0, width: 4, height: 4 }],
    }),
    [`${ART}/상자.tx`]: `<template>
  <tileset firstgid="1" source="rock.tsx"/><object name="상자" gid="3" width="16" height="16"/>
</template>`,
    [`${ART}/sign.tj`]: pretty({
      type: 'template',
      object: { name: 'sign', width: 9, height: 9, text: { text: '안녕' } },
    }),
    [SOURCES.TMX]: tmx(`
  <properties><property name="music" type="class"><properties><property name="bpm" type="int" value="90"/></properties></property></properties>
  <tileset firstgid="1" source="${SOURCES.TSX}"/>
  <imagelayer id="1" name="하늘" repeatx="1"><image source="${ART}/하늘.png"/></imagelayer>
  ${tileLayer('ground', ['....', '.56.', '1223'])}
  <group name="packed" opacity="0.5" offsetx="2" tintcolor="#ff8080">
    ${packed('zlib', deflateSync(words))}${packed('gzip', gzipSync(words))}${packed('zstd', zstd)}
  </group>
  <objectgroup name="collision">
    <object id="1" x="0" y="40" width="64" height="8" rotation="0"/>
    <object id="2" x="16" y="32"><polyline points="0,0 16,-8 32,-8"/></object>
    <object id="3" name="spawn" x="8" y="32"><point/></object>
    <object id="4" template="${ART}/상자.tx" x="32" y="16"><properties><property name="key" type="object" value="3"/></properties></object>
  </objectgroup>`),
    [SOURCES.TMJ]: pretty({
      infinite: true,
      layers: [
        { type: 'tilelayer', id: 1, name: '바닥', chunks: [{ x: -4, y: 0, width: 4, height: 3, data: gids }] },
        {
          type: 'objectgroup',
          name: 'things',
          objects: [
            { id: 1, template: `${ART}/sign.tj`, x: 1, y: 2 },
            { id: 2, gid: 12, x: 8, y: 8, properties: [{ name: 'loot', type: 'class', value: { gold: 3 } }] },
            { id: 3, type: 'ladder', ellipse: true, x: -16, y: 0, width: 16, height: 32, rotation: 10 },
          ],
        },
      ],
      tilesets: [
        { firstgid: 1, name: 'rock', image: `${ART}/rock.png`, imagewidth: 64, imageheight: 32, columns: 4, ...grid },
        { firstgid: 9, source: SOURCES.TSJ },
      ],
      type: 'map',
      width: 4,
      height: 3,
      ...grid,
    }),
  }
}

function archives() {
  return {
    [SOURCES.ZIP]: zipOf(FRAMES),
    'listed/Zips/기사 그림.zip': zipOf(FRAMES),
    [SOURCES['framefall.json']]: pretty({
      version: 1,
      archives: [{ zip: 'Zips/기사 그림.zip', into: 'Zips/기사' }],
      body: { jumpHeight: 40 },
      export: { format: 'framefall', chunk: 16 },
    }),
  }
}
