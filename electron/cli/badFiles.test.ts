import { execFileSync } from 'node:child_process'
import { symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { deflateSync } from 'node:zlib'
import { join } from 'pathe'
import { describe, expect, it } from 'vitest'
import { LIMITS, MEBIBYTE } from '#shared/base/limits'
import { isText, type Files } from '#testing/badInput/messes'
import { framefall } from '#testing/cli/run'
import { filesIn, temporaryFolder } from '#testing/files'
import * as ase from '#testing/formats/aseprite'
import { ART, everySource, SOURCES } from '#testing/formats/everySource'
import { patterned, tmx } from '#testing/formats/tiled'
import { zipOf } from '#testing/formats/zip'

async function exporting(root: string, source: string, ...flags: string[]) {
  const { status, stderr } = await framefall(root, ['export', `./${source}`, '--out', './out', ...flags])
  const errors = stderr.split('\n').filter((line) => line !== '' && !line.startsWith('warning: '))
  return { status, errors: errors.map((line) => line.replace(`error: ${root}/`, '').split(/: (.*)/, 2)) }
}

/** Exit 1, with the file and the cause on one line, and no stack trace. */
const refusal = (file: string, cause: RegExp) => ({ status: 1, errors: [[file, expect.stringMatching(cause)]] })

const { 'frame folder': FOLDER, ...FILES } = SOURCES
/** The file to spoil, and the source that leads to it. */
const TARGETS = [
  ...Object.values(FILES).map((file) => [file, file]),
  [SOURCES.TSX, SOURCES.TMX],
  [`${ART}/sign.tj`, SOURCES.TMJ],
  [SOURCES['tileset document'], SOURCES['map document']],
  [SOURCES.PNG, SOURCES['sprite document']],
  [`${FOLDER}/대기/1.png`, FOLDER],
  ['world/cave.chunks/0_0.json', SOURCES['exported world']],
  ['listed/Zips/기사 그림.zip', 'listed'],
]

/** Nothing marks the end of these, so a part of one may be sound. */
const HAVE_NO_END = [SOURCES['libGDX atlas'], SOURCES['Unity meta']]

const conflict = (lines: string) => `<<<<<<< HEAD\n${lines}\n=======\n${lines}\n>>>>>>> theirs\n`
const ifText = (spoil: (text: string) => string) => (bytes: Buffer, file: string) =>
  isText(file) ? spoil(String(bytes)) : bytes

it.each([
  ['empty', () => '', /is empty/],
  ['cut short near its start', (bytes: Buffer) => bytes.subarray(0, 11), /cut short/],
  ['cut short in the middle', (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1), /cut short/],
  ['cut short near its end', (bytes: Buffer) => bytes.subarray(0, -3), /cut short/],
  ['in conflict throughout', ifText(conflict), /merge-conflict markers at line 1\./],
  ['in conflict within', ifText((text) => text.replace(/(?<=\n).*\n/, conflict)), /merge-conflict markers at line 2\./],
  [
    'preceded by other text',
    (bytes: Buffer, file: string) =>
      isText(file) && !file.endsWith('.tsx') ? `Here it is:\n${bytes.toString()}` : bytes,
    /not valid (JSON|XML)/,
  ],
  [
    'UTF-16 without a mark',
    (bytes: Buffer, file: string) =>
      isText(file) && bytes[0] === 0x7b ? Buffer.from(String(bytes), 'utf16le') : bytes,
    /without a byte-order mark/,
  ],
  [
    'of a newer version',
    ifText((text) => text.replace('"version": 1', '"version": 99, "news": []')),
    /version 99, .*Update/,
  ],
])('refuses each kind of file that is %s, and leaves it alone', async (_, spoil, cause) => {
  const files = await everySource()
  const root = temporaryFolder(files)
  const before = filesIn(root, 'base64')
  for (const [file, source] of TARGETS) {
    const spoilt = Buffer.from(spoil(files[file], file))
    if (spoilt.equals(files[file]) || (spoilt.length > 0 && HAVE_NO_END.includes(file))) continue
    writeFileSync(join(root, file), spoilt)
    expect(await exporting(root, source)).toEqual(refusal(file, cause))
    expect(filesIn(root, 'base64')).toEqual({ ...before, [file]: spoilt.toString('base64') })
    writeFileSync(join(root, file), files[file])
  }
})

describe('a small file that declares too much', () => {
  const patched = (file: string, offset: number, values: number[]) => (files: Files) => {
    const copy = Buffer.from(files[file])
    copy.set(values, offset)
    return copy
  }
  const edited = (file: string, from: RegExp, to: string) => (files: Files) => String(files[file]).replace(from, to)
  const times = <Item>(length: number, item: Item) => Array.from({ length }, () => item)
  const nested = (open: string, close: string, levels: number) => open.repeat(levels) + close.repeat(levels)
  const deepJson = (levels: number, comment = '') => `{${comment} "deep": ${nested('[', ']', levels)},`
  const atlas = (count: number, w: number) => {
    const frames = times(count, { frame: { x: 0, y: 0, w: 1, h: 1 }, sourceSize: { w, h: w } })
    return JSON.stringify({ frames, meta: { image: SOURCES.PNG } })
  }
  const layer = (side: number) =>
    `<layer name="a" width="${side}" height="${side}"><data encoding="base64" compression="zlib">${deflateSync('').toString('base64')}</data></layer>`
  const tags = (count: number) => ase.tags(...times(count, { name: 'a', from: 0, to: 0, repeat: 1000 }))
  const wall = '<objectgroup name="collision"><object width="1000000" height="1000000"/></objectgroup>'
  const widest = { width: LIMITS.mapSide, height: LIMITS.mapSide }
  const PIXELS = /limit of 268 megapixels/
  const DEPTH = /limit of 128 levels/

  it.each<[string, string, (files: Files) => string | Uint8Array, RegExp]>([
    ['pixels', SOURCES.PNG, patched(SOURCES.PNG, 16, [0, 1, 0, 0, 0, 1, 0, 0]), PIXELS],
    ['pixels', SOURCES.BMP, patched(SOURCES.BMP, 18, ase.dwords(65_536, 65_536)), PIXELS],
    ['pixels', SOURCES.GIF, patched(SOURCES.GIF, 6, ase.words(65_535, 65_535)), PIXELS],
    ['pixels', SOURCES.Aseprite, patched(SOURCES.Aseprite, 8, ase.words(12_000, 12_000)), PIXELS],
    ['pixels in a frame', 'a.json', () => atlas(1, 20_000), PIXELS],
    ['pixels in all frames', 'a.json', () => atlas(100, 16_000), /limit of 4,294,967,296/],
    [
      'pixels in a frame',
      SOURCES['exported sprite'],
      edited(SOURCES['exported sprite'], /"sourceWidth": ?\d+/, '"sourceWidth":1e9'),
      PIXELS,
    ],
    [
      'pixels in a slice',
      SOURCES['sprite document'],
      edited(SOURCES['sprite document'], /"width":\d+/, '"width":1e9'),
      PIXELS,
    ],
    ['frames', 'a.json', () => atlas(LIMITS.frames + 1, 1), /100,001 frames/],
    ['frames', 'a.ase', () => ase.aseprite([[tags(101)]]), /101,000 frames/],
    [
      'boxes',
      'a.ase',
      () => ase.aseprite([[tags(100), ...times(11, ase.slice('a', [0, 0, 0, 1, 1]))]]),
      /1,100,000 boxes/,
    ],
    ['layers', 'a.ase', () => ase.aseprite([times(LIMITS.layers + 1, ase.layer())]), /limit of 4,096/],
    ['layers', 'a.tmx', () => tmx('<group/>'.repeat(LIMITS.layers + 1)), /limit of 4,096/],
    ['cells a side', 'a.tmx', () => tmx('', { width: LIMITS.mapSide + 1 }), /65,?536 cells a side/],
    ['cells', 'a.tmx', () => tmx(layer(10_000).repeat(3), { width: 10_000, height: 10_000 }), /268/],
    ['cells to paint', 'a.tmx', () => tmx(wall, widest), /limit of 67,108,864/],
    ['cells a side', SOURCES['map document'], edited(SOURCES['map document'], /"width": 4/, '"width": 1e6'), /65536/],
    [
      'cells under a tile',
      SOURCES['exported map'],
      edited(SOURCES['exported map'], /(?<="firstId"[^]*?"tileHeight":) ?16/, '4294967296'),
      /limit of 1,048,576/,
    ],
    ['groups', 'a.tmx', () => tmx(nested('<group>', '</group>', LIMITS.nesting)), DEPTH],
    ['groups, past the stack', 'a.tmx', () => tmx(nested('<group>', '</group>', 100_000)), DEPTH],
    ['groups', 'a.ase', () => ase.aseprite([times(130, 0).map((_, depth) => ase.layer({ type: 1, depth }))]), DEPTH],
    ['lists', SOURCES.TMJ, edited(SOURCES.TMJ, /{/, deepJson(100_000)), DEPTH],
    [
      'lists, with a comment',
      SOURCES['framefall.json'],
      edited(SOURCES['framefall.json'], /{/, deepJson(100_000, '/**/')),
      DEPTH,
    ],
    ['lists', SOURCES['map document'], edited(SOURCES['map document'], /{/, deepJson(512)), /limit of 512 levels/],
    ['folders', 'a.zip', () => zipOf({ [`${'a/'.repeat(LIMITS.nesting)}1.png`]: 'x' }), DEPTH],
    ['bytes', 'a.zip', () => zipOf([{ name: '1.png', size: 2 ** 31 }]), /limit of 512 MiB/],
  ])('is refused: %s in %s', async (_, file, make, cause) => {
    const files = await everySource()
    const root = temporaryFolder({ ...files, [file]: make(files) })
    expect(await exporting(root, file)).toEqual(refusal(file, cause))
  })
})

it('refuses a file past the limit of size without reading it', async () => {
  const root = temporaryFolder({ 'film.png': 'x' })
  truncateSync(join(root, 'film.png'), LIMITS.fileMebibytes * MEBIBYTE + 1)
  expect(await exporting(root, 'film.png')).toEqual(refusal('film.png', /At 513 MiB/))
})

it('refuses a grid of too many cells', async () => {
  const root = temporaryFolder({ 'big.png': patterned(300, 300) })
  expect(await exporting(root, 'big.png', '--grid', '1x1')).toEqual(refusal('big.png', /90,?000 cells/))
})

it('refuses folders that are nested too deeply', async () => {
  const root = temporaryFolder({ [`art/${'a/'.repeat(LIMITS.nesting + 1)}1.png`]: 'x' })
  expect(await exporting(root, 'art')).toEqual(refusal('art', /limit of 128 levels/))
})

const LFS_POINTER = 'version https://git-lfs.github.com/spec/v1\n'
const TWINS = {
  format: 'framefall.map',
  version: 1,
  width: 1,
  height: 1,
  tileWidth: 8,
  tileHeight: 8,
  collision: ['.'],
  layers: ['back', 'front'].map((name) => ({ type: 'tiles', id: 'a', name, data: [0] })),
}

it.each([
  ['an empty animation among others', { 'art/a.aseprite': '' }, 'art', /is empty/],
  ['a file that a crash filled with zeros', { 'a.map.json': Buffer.alloc(99) }, 'a.map.json', /is empty/],
  ['a Git LFS pointer', { 'a.png': LFS_POINTER }, 'a.png', /git lfs pull/],
  ['a Git LFS pointer among frames', { 'art/1.png': LFS_POINTER }, 'art', /git lfs pull/],
  ['an exported map with one id twice', { 'a.json': JSON.stringify(TWINS) }, 'a.json', /the layer id a is used twice/],
  [
    'a map that is its own tileset',
    { 'a.tmx': tmx('<tileset firstgid="1" source="a.tmx"/>') },
    'a.tmx',
    /which that file is not/,
  ],
  [
    'a map that is its own template',
    { 'a.tmx': tmx('<objectgroup><object template="a.tmx"/></objectgroup>') },
    'a.tmx',
    /which that file is not/,
  ],
])('says what is wrong with %s', async (_, files, source, cause) => {
  expect(await exporting(temporaryFolder(files), source)).toEqual(refusal(Object.keys(files)[0], cause))
})

describe.skipIf(process.platform === 'win32')('what is not quite a file', () => {
  it('refuses a link to itself, and a pipe', async () => {
    const root = temporaryFolder()
    symlinkSync('loop.png', join(root, 'loop.png'))
    execFileSync('mkfifo', [join(root, 'pipe.png')])
    expect(await exporting(root, 'loop.png')).toEqual(refusal('loop.png', /leads back to itself/))
    expect(await exporting(root, 'pipe.png')).toEqual(refusal('pipe.png', /a pipe or a device/))
  })

  it('passes over links that loop in a frame folder', async () => {
    const root = temporaryFolder(await everySource())
    symlinkSync('..', join(root, FOLDER, '대기/up'))
    symlinkSync('3.png', join(root, FOLDER, '대기/3.png'))
    expect(await framefall(root, ['export', `./${FOLDER}`, '--out', './out'])).toMatchObject({ status: 0, stderr: '' })
  })
})
