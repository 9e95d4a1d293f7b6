import { Transformer } from '@napi-rs/image'
import { expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { tiles, walker } from '#testing/sheets/art'
import { inRows, onColor, onGrid } from '#testing/sheets/layOut'
import { ImageLoader } from '../../codecs/imageLoader'
import { boundsOf, crop } from '../../imaging/image'
import type { ImportOptions } from '../../imaging/slicing/slicing'
import { hashImage } from '../../imaging/trim'
import { importSource } from '../../pipeline/import/importSource'
import type { Sprite } from '../../sprite/model'
import { sheetImporter } from './importer'

const frames = walker(24, 32, 5)
const sheet = onGrid(inRows(frames, 3))

async function imported(name: string, bytes: Uint8Array, options?: ImportOptions) {
  const folder = temporaryFolder({ [name]: bytes })
  const { documents, problems } = await importSource(`${folder}/${name}`, host, options)
  const sprite = documents[0].content as Sprite
  return { folder, name: documents[0].name, sprite, warnings: problems.map(({ key }) => key) }
}

it('makes a sprite that loops through every frame in reading order', async () => {
  const { name, sprite, warnings } = await imported('hero.png', png(sheet.image))
  expect([name, warnings]).toEqual(['hero', []])
  expect(sprite.sources).toMatchObject([{ kind: 'sheet', grid: sheet.grid }])
  expect(sprite.slices.map(({ hash }) => hash)).toEqual(frames.map(hashImage))
  expect(sprite.animations).toMatchObject([
    { name: 'all', mode: 'loop', frames: sprite.slices.map(({ id }) => ({ poses: [{ slice: id }] })) },
  ])
})

it('gives a strip that ends 2 px short all its frames, each at its full size', async () => {
  const poses = walker(64, 64, 6)
  const { image } = onGrid([poses])
  const { sprite, warnings } = await imported('hero.png', png(crop(image, { ...boundsOf(image), width: 382 })))
  const loader = new ImageLoader(host)
  expect(await Promise.all(sprite.slices.map(({ picture }) => loader.picture(picture)))).toEqual(poses)
  expect(warnings).toEqual([])
})

it('gives the same sprite wherever the file lies', async () => {
  const text = async () => {
    const { sprite, folder } = await imported('hero.png', png(sheet.image))
    return JSON.stringify(sprite).replaceAll(folder, '')
  }
  expect(await text()).toBe(await text())
})

it('says that it guessed a colour key, and its pictures come without that colour', async () => {
  const bytes = png(onColor(sheet, '#ff00ff').image)
  const { sprite, warnings } = await imported('hero.png', bytes)
  const loader = new ImageLoader(host)
  const pictures = await Promise.all(sprite.slices.map(({ picture }) => loader.picture(picture)))
  expect(pictures).toEqual(frames)
  expect(sprite.slices.map(({ hash }) => hash)).toEqual(pictures.map(hashImage))
  expect(warnings).toEqual(['slicing.keyed'])
  expect((await imported('hero.png', bytes, { colorKey: '#ff00ff' })).warnings).toEqual([])
})

it('warns of art outside the grid, but not of extruded edges', async () => {
  const extruded = png(onGrid(inRows(tiles(16, 9), 3), { margin: 1, spacing: 2, extrude: 1 }).image)
  expect((await imported('a.png', extruded)).warnings).toEqual([])
  expect((await imported('a.png', extruded, { cell: { width: 20, height: 20 } })).warnings).toEqual(['slicing.leftOut'])
})

it.each(['bmpSync', 'webpLosslessSync', 'jpegSync'] as const)('knows an image by its content (%s)', async (encode) => {
  const { data, width, height } = onColor(sheet, '#ffffff').image
  const { sprite } = await imported('hero.dat', Transformer.fromRgbaPixels(data, width, height)[encode]())
  expect(sprite.slices).toHaveLength(5)
})

it('does not take text that starts with BM for a bitmap', () => {
  expect(sheetImporter.accepts({ path: '/a.bmp', bytes: Buffer.from('BMX bikes, and how to draw them') })).toBe(false)
})
