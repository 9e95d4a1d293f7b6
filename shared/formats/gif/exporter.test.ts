import { join } from 'pathe'
import { expect, test } from 'vitest'
import { framefall } from '#testing/cli/run'
import { exportedIn, temporaryFolder } from '#testing/files'
import { endTimes, inkAround, playedPass } from '#testing/formats/playback'
import { drawn, png } from '#testing/images'
import { exportKnight, knight, showing, spriteWith } from '#testing/sprites/knight'
import { parseGif, renderGif } from '../../codecs/gif/decode'
import { createImage } from '../../imaging/image'
import type { Animation } from '../../sprite/model'

/** By our own reader, which shares no code with the library that writes. */
async function decode(bytes: Uint8Array) {
  const gif = parseGif(bytes, 'a.gif')
  const frames = renderGif(gif, 'a.gif')
  return { plays: gif.plays, frames, images: await Promise.all(frames.map(async ({ draw }) => draw())) }
}

async function gifOf(pictures: Parameters<typeof spriteWith>[0], letters: string, parts?: Partial<Animation>) {
  const sprite = spriteWith(pictures, { animations: [showing('run', letters, parts)] })
  const { files, warnings } = await exportKnight(sprite, 'gif')
  return { ...(await decode(files['knight.gif'])), warnings }
}

function painted(width: number, height: number, colorAt: (x: number, y: number) => number[]) {
  const image = createImage(width, height)
  for (let at = 0; at < width * height; at++)
    image.data.set([...colorAt(at % width, Math.floor(at / width)), 255], at * 4)
  return image
}

test.each([
  ['walk', 'right', Infinity, { x: 3, y: 4 }],
  ['walk', 'left', Infinity, { x: 3, y: 4 }],
  ['slash', 'right', 1, { x: 2, y: 4 }],
  ['slash', 'left', 1, { x: 5, y: 4 }],
])('%s to the %s shows what the runtime does, about one pivot', async (animation, direction, plays, pivot) => {
  const sprite = knight()
  const expected = await playedPass((await exportKnight(sprite, 'framefall')).files, animation, direction)
  const { files, warnings } = await exportKnight(sprite, 'gif')
  const gif = await decode(files[`knight-${animation}_${direction}.gif`])
  expect(gif.images.map((image) => inkAround(image, pivot))).toEqual(expected.map(({ ink }) => ink))
  expect(endTimes(gif.frames)).toEqual(endTimes(expected).map((ms) => Math.round(ms / 10) * 10))
  expect({ plays: gif.plays, warnings }).toEqual({ plays, warnings: [] })
})

test('a short frame is held for 20 ms, which the next gives back where it can', async () => {
  const sprite = spriteWith({ a: drawn('r') }, { animations: [showing('run', 'aaa')] })
  sprite.animations[0].frames[0].durationMs = 1
  const { files, warnings } = await exportKnight(sprite, 'gif')
  expect([endTimes((await decode(files['knight.gif'])).frames), warnings]).toEqual([[20, 100, 200], []])

  const fast = await gifOf({ a: drawn('r') }, 'aaaaaa', { defaultDurationMs: 1000 / 60 })
  expect([endTimes(fast.frames).at(-1), fast.warnings]).toEqual([120, ['engines.gifSlowed']])
})

test('each frame keeps up to 255 colours exactly, however near they are', async () => {
  const [a, b] = [0, 100].map((blue) => painted(17, 15, (x, y) => [x, y, blue]))
  expect(await gifOf({ a, b }, 'ab')).toMatchObject({ images: [a, b], warnings: [] })
})

test('16,384 colours come out near their own, and the same in every frame', async () => {
  const a = painted(128, 128, (x, y) => [2 * x, 2 * y, x + y])
  const b = painted(128, 128, (x, y) => (y < 64 ? [2 * x, 2 * y, x + y] : [255, 0, 255]))
  const { images, warnings } = await gifOf({ a, b }, 'ab')
  const errors = Array.from(a.data, (value, at) => Math.abs(value - images[0].data[at]))
  expect(errors.reduce((most, error) => Math.max(most, error))).toBeLessThan(20)
  expect(errors.reduce((sum, error) => sum + error) / (128 * 128 * 3)).toBeLessThan(4.5)
  const [top, sameTop] = images.map(({ data }) => Buffer.from(data.subarray(0, 64 * 128 * 4)))
  expect(top.equals(sameTop)).toBe(true)
  expect(warnings).toEqual(['engines.gifColors'])
})

test('noise, which does not compress, is kept whole', async () => {
  let seed = 1
  const a = painted(200, 200, () => [(seed = (seed * 48271) % 0x7fffffff) % 255, 0, 0])
  expect(Buffer.from((await gifOf({ a }, 'a')).images[0].data).equals(a.data)).toBe(true)
})

test('a half-transparent pixel is drawn or not, with a warning', async () => {
  const a = drawn('hr')
  a.data[7] = 128
  expect(await gifOf({ a }, 'a')).toMatchObject({ images: [drawn('.r')], warnings: ['engines.gifAlpha'] })
})

test('names that are unfit for a file, or that meet once they are fit, stay apart', async () => {
  const animations = ['a/b', 'A?b', '../달리기'].map((name) => showing(name, 'a'))
  const { files } = await exportKnight(spriteWith({ a: drawn('r') }, { animations }), 'gif')
  expect(Object.keys(files)).toEqual(['knight-a_b.gif', 'knight-A_b 2.gif', 'knight-.._달리기.gif'])
})

test('a sprite with nothing to play, or whose pivots lie too far apart, says so', async () => {
  const still = await exportKnight(spriteWith({ a: drawn('r') }, {}), 'gif')
  expect(still).toEqual({ files: {}, warnings: ['engines.gifNoAnimation'] })

  const sprite = knight()
  sprite.animations[0].frames[0].poses[0].pivot = { x: 70_000, y: 0 }
  await expect(exportKnight(sprite, 'gif')).rejects.toMatchObject({ problem: { key: 'engines.gifTooLarge' } })
})

test('the command turns a sheet into NAME.gif and nothing else', async () => {
  const root = temporaryFolder({ 'walk.png': png(drawn('r..g', 'rb..')) })
  expect((await framefall(root, 'export ./walk.png --grid 2x2 --format gif --out ./out')).status).toBe(0)
  const files = exportedIn(join(root, 'out'), 'base64')
  expect(Object.keys(files)).toEqual(['walk.gif'])
  expect((await decode(Buffer.from(files['walk.gif'], 'base64'))).images).toEqual([
    drawn('r.', 'rb'),
    drawn('.g', '..'),
  ])
})
