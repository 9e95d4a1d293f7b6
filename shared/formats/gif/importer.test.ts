import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { GifReader, GifWriter, type FrameOptions } from 'omggif'
import { describe, expect, it } from 'vitest'
import { damaged } from '#testing/badInput/mutations'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { drawn } from '#testing/images'
import { importSprite } from '#testing/sprites/importSprite'
import { InputError } from '../../base/problems'
import { parseGif, renderGif } from '../../codecs/gif/decode'
import { ImageLoader } from '../../codecs/imageLoader'
import { importSource } from '../../pipeline/import/importSource'
import { refreshDocument } from '../../pipeline/refresh/refreshDocument'
import type { Sprite } from '../../sprite/model'

type TestPatch = FrameOptions & { rows: string[]; x?: number }

function gif(patches: TestPatch[], { width = 3, height = 1, loop = undefined as number | undefined } = {}) {
  const bytes: number[] = []
  const writer = new GifWriter(bytes, width, height, { palette: [0, 0xff0000, 0x00ff00, 0x0000ff], loop })
  for (const { rows, x = 0, ...options } of patches) {
    const indexes = rows.flatMap((row) => row.split('').map((ink) => '.rgb'.indexOf(ink)))
    writer.addFrame(x, 0, rows[0].length, rows.length, indexes, { transparent: 0, ...options })
  }
  writer.end()
  return Uint8Array.from(bytes)
}

const render = async (bytes: Uint8Array) =>
  Promise.all(renderGif(parseGif(bytes, '/a.gif'), '/a.gif').map(async ({ draw }) => draw()))
const open = (bytes: Uint8Array) => importSprite(`${temporaryFolder({ 'fx.png': bytes })}/fx.png`)

describe('a GIF', () => {
  it('takes a colour key, and keeps it when it is read again', async () => {
    const file = `${temporaryFolder({ 'a.gif': gif([{ rows: ['rgg'] }, { rows: ['ggb'] }]) })}/a.gif`
    const [document] = (await importSource(file, host, { colorKey: '#00ff00' })).documents
    const { slices } = document.content as Sprite
    expect(await new ImageLoader(host).picture(slices[1].picture)).toEqual(drawn('..b'))
    expect((await refreshDocument(document, host)).content).toBe(document.content)
  })

  it('is a sheet when its one picture plainly is, or is given a grid', async () => {
    const figure = (ink: string, y: number) =>
      y < 4 ? '.'.repeat(16) : `....${ink.repeat(8 - (y % 2))}`.padEnd(16, '.')
    const rows = Array.from({ length: 16 }, (_, y) => ['r', 'g', 'b', 'g'].map((ink) => figure(ink, y)).join(''))
    const { sprite } = await open(gif([{ rows }], { width: 64, height: 16 }))
    expect(sprite.slices.map(({ picture }) => picture.rect?.x)).toEqual([0, 16, 32, 48])

    const file = `${temporaryFolder({ 'a.gif': gif([{ rows: ['rgb'] }]) })}/a.gif`
    expect((await importSprite(file)).sprite.slices).toHaveLength(1)
    const { documents } = await importSource(file, host, { cell: { width: 1, height: 1 } })
    expect(documents).toMatchObject([{ content: { slices: { length: 3 } } }])
  })

  it('is timed as browsers show it, with no trace of a first frame that restores the previous', async () => {
    const patches = [
      { rows: ['rrr'], delay: 0, disposal: 3 },
      { rows: ['.g.'], delay: 1 },
      { rows: ['..b'], delay: 2 },
    ]
    const { slices } = (await open(gif(patches))).sprite
    expect(slices.map(({ durationMs }) => durationMs)).toEqual([100, 100, 20])
    const pictures = await Promise.all(slices.map(({ picture }) => new ImageLoader(host).picture(picture)))
    expect(pictures).toEqual([drawn('rrr'), drawn('.g.'), drawn('.gb')])
  })

  it.each([
    [1, 'bgr'],
    [2, 'b.r'],
    [3, 'brr'],
  ])('applies disposal %i to the patch alone', async (disposal, last) => {
    const frames = await render(gif([{ rows: ['rrr'] }, { rows: ['g'], x: 1, disposal }, { rows: ['b'] }]))
    expect(frames[2]).toEqual(drawn(last))
  })

  it('uses local palettes, and clips a patch that overhangs', async () => {
    const patches = [{ rows: ['r'] }, { rows: ['rr', 'rr'], x: 2, palette: [0, 0xffffff] }]
    expect((await render(gif(patches, { height: 2 })))[1]).toEqual(drawn('r.w', '..w'))
  })

  it.each([
    ['rbg', 'rgb'],
    ['rrgbbgrgb', 'rgbrggbbr'],
  ])('puts the interlaced rows %s in place', async (stored, shown) => {
    const bytes = gif([{ rows: stored.split('') }], { width: 1, height: stored.length })
    bytes[bytes.indexOf(0x2c) + 9] |= 0x40
    expect(await render(bytes)).toEqual([drawn(...shown.split(''))])
  })

  it('decodes pictures that fill the code table', async () => {
    const inks = fc.sample(fc.noBias(fc.constantFrom('.', 'r', 'g', 'b')), 200 * 200).join('')
    const rows = [...inks.match(/.{200}/g)!, 'r'.repeat(200)]
    const [first] = await render(gif([{ rows }], { width: 200, height: 201 }))
    expect(Buffer.compare(first.data, drawn(...rows).data)).toBe(0)
  })

  it.each([
    [undefined, 'once', []],
    [0, 'loop', []],
    [2, 'loop', ['import.animatedRepeats']],
  ])('with the loop count %s plays as %s', async (loop, mode, warnings) => {
    expect(await open(gif([{ rows: ['r'] }], { loop }))).toMatchObject({ sprite: { animations: [{ mode }] }, warnings })
  })

  const whole = gif([{ rows: ['rgbrgbrrrrrr'], disposal: 2 }, { rows: ['g.g'] }], { width: 12, loop: 0 })

  it('is refused wherever it is cut short', async () => {
    for (let length = 0; length < whole.length; length++) {
      await expect(render(whole.subarray(0, length))).rejects.toThrow(InputError)
    }
  })

  it('is read or refused, whichever bytes are wrong', async () => {
    const readOrRefused = (bytes: Uint8Array) =>
      render(bytes).then(
        (frames) => frames.length > 0,
        (error) => error instanceof InputError,
      )
    await expect(
      fc.assert(fc.asyncProperty(damaged(whole, 10), readOrRefused), { numRuns: 200 }),
    ).resolves.toBeUndefined()
  })

  it.skipIf(!hasCorpus).each([
    ['caveman-walk', 6],
    ['bowman-attack', 10],
    ['ninja-fx', 7],
  ])('%s has %i frames, each showing what another decoder paints', async (name, count) => {
    const bytes = readFileSync(corpusPath('gifs', `${name}.gif`))
    const frames = await render(bytes)
    expect(frames).toHaveLength(count)
    frames.forEach(({ data }, index) => {
      const repainted = data.slice()
      new GifReader(bytes).decodeAndBlitFrameRGBA(index, repainted)
      expect(Buffer.compare(repainted, data)).toBe(0)
    })
  })
})
