// The limits of the formats that badFiles.test.ts leaves out: packers' files, animated images, LDtk, and Tiled's projects and worlds.

import { expect, it } from 'vitest'
import { LIMITS } from '#shared/base/limits'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { animatedWebp, apng } from '#testing/formats/animated'
import { cocosPlist, unityMeta } from '#testing/formats/atlases'
import * as ldtk from '#testing/formats/ldtk'
import { classOf, member, tiledProject } from '#testing/formats/tiledProject'
import { drawn, png } from '#testing/images'

const range = (length: number) => Array.from({ length }, (_, index) => index)
const PIXELS = /limit of 268 megapixels/
const ROOMS = /10,001 maps/

function importing(file: string, content: string | Uint8Array) {
  const beside = { 'sheet.png': png(drawn('rrrr', 'gggg')), 'rock.png': ldtk.ROCK_IMAGE, [`${'a'.repeat(60)}.txt`]: '' }
  return framefall(temporaryFolder({ ...beside, [file]: content }), ['import', `./${file}`, '-o', './out/'])
}

function patched(bytes: Uint8Array, patch: (copy: Buffer) => void) {
  const copy = Buffer.from(bytes)
  patch(copy)
  return copy
}

const twoFrames = [{ image: drawn('rg', 'gr') }, { image: drawn('gr', 'rg') }]
const libgdx = (fields: string) => `sheet.png\nsize:4,2\nrun\n${fields}\n`
const plist = (frames: object) => cocosPlist({ frames, metadata: { format: 2, textureFileName: 'sheet.png' } })
const meta = unityMeta([{ name: 'a', rect: [0, 0, 1, 1] }])
const doubling = range(40).map((at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]\n`)
const project = (levels: Record<string, unknown>[]) =>
  JSON.stringify(ldtk.project({ layers: [ldtk.wallsDef()] }, levels))
const sparse = ldtk.layer(ldtk.WALLS, { __cWid: 16_000, __cHei: 16_000, autoLayerTiles: [] })
const world = (parts: object) => JSON.stringify({ type: 'world', ...parts })

it.each<[string, string, () => string | Uint8Array, RegExp]>([
  ['a huge frame', 'a.atlas', () => libgdx('bounds:0,0,1,1\noffsets:0,0,99999,99999'), PIXELS],
  ['a line of a million spaces', 'a.atlas', () => libgdx(`bounds:0${' '.repeat(1e6)}x`), /run/],
  ['a huge frame', 'a.plist', () => plist({ a: { frame: '{{0,0},{1,1}}', sourceSize: '{99999,99999}' } }), PIXELS],
  ['a huge frame', 'sheet.png.meta', () => unityMeta([{ name: 'a', rect: [0, 0, 1e5, 1e5] }]), PIXELS],
  ['endless nesting', 'sheet.png.meta', () => `${meta}x: ${'['.repeat(1e5)}`, /not valid YAML/],
  [
    'aliases that double',
    'sheet.png.meta',
    () => `${meta}a0: &a0 [x]\n${doubling.join('')}? *a40\n: x`,
    /not valid YAML/,
  ],
  [
    'a huge canvas',
    'a.png',
    () => patched(apng(twoFrames), (copy) => copy.fill(Buffer.of(0, 0, 64, 0), 16, 24)),
    PIXELS,
  ],
  [
    'a huge canvas',
    'a.webp',
    () => patched(animatedWebp(twoFrames), (copy) => copy.fill(Buffer.of(254, 63, 0), 24, 30)),
    PIXELS,
  ],
  [
    'a frame that is larger than it says',
    'a.webp',
    () =>
      patched(animatedWebp(twoFrames), (copy) => copy.fill(0, copy.indexOf('ANMF') + 14, copy.indexOf('ANMF') + 20)),
    /damaged/,
  ],
  ['too many levels', 'a.ldtk', () => project(range(LIMITS.importedRooms + 1).map(() => ldtk.level('A', []))), ROOMS],
  [
    'a huge level that lists no cells',
    'a.ldtk',
    () => project([ldtk.level('A', [sparse], { pxWid: 128e3, pxHei: 128e3 })]),
    /256,000,000 cells/,
  ],
  [
    'too many maps',
    'a.world',
    () => world({ maps: range(LIMITS.importedRooms + 1).map(() => ({ fileName: 'a.tmx', x: 0, y: 0 })) }),
    ROOMS,
  ],
  ['a pattern that never ends', 'a.world', () => world({ patterns: [{ regexp: '(a+)+(b)$' }] }), /limit of 2 seconds/],
])('refuses %s in %s', { timeout: 60_000 }, async (_, file, make, cause) => {
  const { status, stderr } = await importing(file, make())
  expect([status, stderr]).toEqual([1, expect.stringMatching(cause)])
  expect(stderr).toContain(`${file}: `)
})

it.each(['outermost', 'innermost'])('cuts a long chain of Tiled classes that lists the %s first', async (first) => {
  const chain = range(200).map((at) => classOf(`C${at}`, [member('next', 'class', {}, `C${at + 1}`)]))
  const { status, stderr } = await importing(
    'a.tiled-project',
    tiledProject(first === 'outermost' ? chain : chain.toReversed()),
  )
  expect([status, stderr]).toEqual([0, expect.stringContaining(first === 'outermost' ? 'C0.next' : 'C70.next')])
})
