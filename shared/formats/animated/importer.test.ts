import { describe, expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { animatedWebp, apng } from '#testing/formats/animated'
import { host } from '#testing/host'
import { drawn } from '#testing/images'
import { ImageLoader } from '../../codecs/imageLoader'
import { importSource } from '../../pipeline/import/importSource'
import type { Sprite } from '../../sprite/model'

async function open(bytes: Uint8Array) {
  const { documents, problems } = await importSource(`${temporaryFolder({ 'run.png': bytes })}/run.png`, host)
  const { slices, animations } = documents[0].content as Sprite
  const pictures = await Promise.all(slices.map(({ picture }) => new ImageLoader(host).picture(picture)))
  return { pictures, slices, animations, warnings: problems.map(({ key }) => key) }
}

describe.each([
  ['PNG', apng],
  ['WebP', animatedWebp],
])('an animated %s', (_, write) => {
  const first = { image: drawn('rrrr') }

  it('blends, replaces and clears, and keeps each duration and a repeated frame', async () => {
    const { pictures, slices } = await open(
      write([
        { ...first, durationMs: 0 },
        { image: drawn('g.'), x: 2, blends: true, durationMs: 16 },
        { image: drawn('.b'), disposal: 1 },
        { image: drawn('.'), blends: true },
        { image: drawn('.'), blends: true },
      ]),
    )
    expect(pictures).toEqual(['rrrr', 'rrgr', '.bgr', '..gr', '..gr'].map((row) => drawn(row)))
    expect(slices.map(({ durationMs }) => durationMs)).toEqual([100, 16, 50, 50, 50])
  })

  it('mixes a half-transparent pixel with what is below', async () => {
    const { pictures } = await open(write([{ image: drawn('k') }, { image: drawn('h'), blends: true }]))
    expect([...pictures[1].data]).toEqual([60, 30, 15, 255])
  })

  it.each([
    [0, 'loop', []],
    [1, 'once', []],
    [3, 'loop', ['import.animatedRepeats']],
  ])('with a loop count of %i plays as %s', async (plays, mode, warnings) => {
    expect(await open(write([first, first], plays))).toMatchObject({ animations: [{ name: 'run', mode }], warnings })
  })

  it('is refused when cut short, or when a frame lies outside it', async () => {
    await expect(open(write([first, first]).subarray(0, -20))).rejects.toThrow('damaged')
    await expect(open(write([first, { ...first, x: 2 }]))).rejects.toThrow('damaged')
  })
})

it('restores what was under a PNG’s frame, and leaves out the image that is no frame', async () => {
  const patches = [{ image: drawn('rr') }, { image: drawn('g'), disposal: 2 }, { image: drawn('b'), x: 1 }]
  expect((await open(apng(patches, 0, drawn('ww')))).pictures).toEqual([drawn('rr'), drawn('gr'), drawn('rb')])
})

it('takes a PNG’s only frame, and not its fallback image', async () => {
  expect((await open(apng([{ image: drawn('g') }], 0, drawn('r')))).pictures).toEqual([drawn('g')])
})

it('keeps the alpha of a lossy WebP frame', async () => {
  const { pictures } = await open(animatedWebp([{ image: drawn('ww') }, { image: drawn('w.'), isLossy: true }]))
  expect([pictures[1].data[3], pictures[1].data[7]]).toEqual([255, 0])
})
