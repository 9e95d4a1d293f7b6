import { join } from 'pathe'
import { expect, test } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { endTimes, playedPass } from '#testing/formats/playback'
import { drawn } from '#testing/images'
import { importSprite } from '#testing/sprites/importSprite'
import { exportKnight, knight, NAMES_TO_ESCAPE, showing, spriteWith } from '#testing/sprites/knight'
import type { Sprite } from '../../sprite/model'

async function exported(sprite: Sprite, options = {}) {
  const { files } = await exportKnight(sprite, 'aseprite', options)
  return { files, ...JSON.parse(files['knight.aseprite.json'].toString()) }
}

const readBack = (files: Record<string, Buffer>) => importSprite(join(temporaryFolder(files), 'knight.aseprite.json'))

test.each([
  ['walk', 'right'],
  ['walk', 'left'],
  ['slash', 'right'],
  ['slash', 'left'],
])('%s to the %s is read back with its pixels, timing, notifies, boxes and sockets', async (animation, direction) => {
  const { files } = await exported(knight())
  const expected = await playedPass(files, animation, direction)
  const { sprite, warnings } = await readBack(files)
  const actual = await playedPass((await exportKnight(sprite, 'framefall')).files, `${animation}_${direction}`)

  expect(warnings).toEqual([])
  expect(endTimes(actual)).toEqual(endTimes(expected).map(Math.round))
  const alike = ({ ink, fired, boxes, sockets }) => ({
    ink,
    fired,
    // Every slice is read as a box, the pivot's and the socket's too.
    boxes: boxes.filter(({ name }) => !['pivot', 'tip'].includes(name)),
    sockets: sockets.map(({ name, x, y }) => ({ name, x, y })),
  })
  expect(actual.map(alike)).toEqual(expected.map(alike))
})

test('it has the shape that Aseprite writes, on one page and one canvas', async () => {
  const { files, frames, meta } = await exported(knight(), { pageSize: 16 })
  expect(Object.keys(files)).toEqual(['knight-0.png', 'knight.json', 'knight.aseprite.json'])
  expect(Object.keys(frames)).toEqual(Array.from({ length: 16 }, (_, index) => `${index}`))
  const canvas = { rotated: false, trimmed: true, sourceSize: { w: 10, h: 7 }, anchor: { x: 0.5, y: 4 / 7 } }
  expect(Object.values(frames)).toEqual(Array(16).fill(expect.objectContaining(canvas)))
  expect(meta).toMatchObject({ image: 'knight-0.png', format: 'RGBA8888', scale: '1' })
  expect(meta.frameTags.map(({ name, from, to, repeat }) => [name, from, to, repeat])).toEqual([
    ['walk_right', 0, 3, undefined],
    ['walk_left', 4, 7, undefined],
    ['slash_right', 8, 11, '1'],
    ['slash_left', 12, 15, '1'],
  ])
})

test("payloads, a range's end and a socket's angle travel with it", async () => {
  const { meta } = await exported(knight())
  expect(meta.layers.flatMap(({ cels }) => cels.filter(({ frame }) => frame === 9))).toEqual([
    { frame: 9, data: 'hit', properties: { damage: 3, tags: ['날', null, 0.5] } },
    { frame: 9, data: 'shout' },
    { frame: 9, data: 'armored', lastFrame: 10 },
  ])
  expect(meta.slices.find(({ name }) => name === 'tip').keys.slice(0, 2)).toEqual([
    { frame: 9, bounds: { x: 10, y: 3, w: 1, h: 1 }, pivot: { x: 0, y: 0 }, angle: 30 },
    { frame: 10, bounds: { x: 0, y: 0, w: 0, h: 0 } },
  ])
})

test('any name comes back as it was, and frames that agree keep their size and a pivot between pixels', async () => {
  const animations = NAMES_TO_ESCAPE.map((name) => showing(name, 'a'))
  const { files, frames } = await exported(spriteWith({ a: drawn('.r.', '...') }, { animations }))
  expect(frames[0]).toMatchObject({ sourceSize: { w: 3, h: 2 }, spriteSourceSize: { x: 1, y: 0 } })
  expect((await readBack(files)).sprite).toMatchObject({
    pivot: { x: 1.5, y: 2 },
    animations: NAMES_TO_ESCAPE.map((name) => ({ name })),
  })
})

test('a sprite without animations has its slices for frames', async () => {
  const { frames, meta } = await exported(spriteWith({ a: drawn('r'), b: drawn('g') }, {}))
  expect([Object.keys(frames), meta.frameTags]).toEqual([['0', '1'], []])
})

test('frames that cannot share a page are refused', async () => {
  const sprite = spriteWith({ a: drawn('r'.repeat(16_400)), b: drawn('g') }, { animations: [showing('run', 'ab')] })
  await expect(exported(sprite)).rejects.toMatchObject({ problem: { key: 'engines.asepritePages' } })
})
