import { readdirSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { host } from '#testing/host'
import { ImageLoader } from '../../codecs/imageLoader'
import { pixelsOf, type RgbaImage } from '../../imaging/image'

const visiblePixels = (image: RgbaImage) => pixelsOf(image).map((pixel) => (pixel >>> 24 === 0 ? 0 : pixel))
const renders = hasCorpus ? readdirSync(corpusPath('aseprite')).filter((name) => name.endsWith('.png')) : []

describe.skipIf(!hasCorpus)('files saved by Aseprite', () => {
  it.each(renders)('are drawn exactly as in %s', async (render) => {
    const [, name, number = '1'] = /^(.+?)(?:_(\d+))?\.png$/.exec(render)!
    const loader = new ImageLoader(host)
    const ours = await loader.image({ file: corpusPath('aseprite', `${name}.aseprite`), index: Number(number) - 1 })
    const theirs = await loader.image({ file: corpusPath('aseprite', render) })
    const expected = visiblePixels(theirs)
    expect([ours.width, ours.height]).toEqual([theirs.width, theirs.height])
    expect(visiblePixels(ours).filter((pixel, index) => pixel !== expected[index]).length).toBe(0)
  })
})
