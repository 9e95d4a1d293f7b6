import { writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { join } from 'pathe'
import { expect, test } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { exportDocuments } from '#testing/formats/exports'
import { rebuildFrames } from '#testing/formats/playback'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { Cancelled } from '../../base/problems'
import { ImageLoader } from '../../codecs/imageLoader'
import { KeptFrames } from '../../host/workCache'
import { boundsOf, copyPixels, createImage, type RgbaImage } from '../../imaging/image'
import { importSource } from '../../pipeline/import/importSource'
import type { SpriteData } from '../../runtime/spriteData'
import { createAnimation, createSprite, DEFAULT_DIRECTION } from '../../sprite/create'
import type { Slice } from '../../sprite/model'
import type { Exported } from '../format'

function spriteOf(name: string, frames: RgbaImage[]) {
  const folder = temporaryFolder(Object.fromEntries(frames.map((frame, index) => [`${index}.png`, png(frame)])))
  const slices: Slice[] = frames.map(({ width, height }, index) => {
    return { id: `${index}`, source: 's', width, height, picture: { file: join(folder, `${index}.png`) } }
  })
  const poses = slices.map(({ id }) => ({ id, poses: [{ direction: DEFAULT_DIRECTION.id, slice: id }] }))
  const animations = [createAnimation({ id: 'a', name: 'run', frames: poses })]
  return { name, file: null, content: createSprite({ slices, animations }) }
}

async function read({ files }: Exported, jsonName: string) {
  const contentOf = (wanted: string) => files.find(({ name }) => name === wanted)!.content
  const data: SpriteData = JSON.parse(contentOf(jsonName) as string)
  return { data, frames: await rebuildFrames(data, (image) => contentOf(image) as Uint8Array) }
}

const pictures = fc.integer({ min: 1, max: 5 }).chain((width) => {
  const row = fc.string({ unit: fc.constantFrom('.', '.', '.', 'r', 'h'), minLength: width, maxLength: width })
  return fc.array(row, { minLength: 1, maxLength: 5 }).map((rows) => drawn(...rows))
})

test('every frame is rebuilt from the pages exactly as the preview gets it', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(pictures, { minLength: 1, maxLength: 12 }), fc.boolean(), async (frames, asAtlasPart) => {
      const sprite = spriteOf('hero', frames)
      const { slices } = sprite.content
      if (asAtlasPart) {
        Object.assign(slices[0].picture, { rotated: 'clockwise', frame: { x: 1, y: 2, width: 8, height: 8 } })
        slices[0].picture.colorKey = '#ff0000'
      }
      const loader = new ImageLoader(host)
      const previewed = await Promise.all(slices.map(({ picture }) => loader.picture(picture)))
      expect((await read(await exportDocuments([sprite], 'framefall', host, {}), 'hero.json')).frames).toEqual(
        previewed,
      )
    }),
    { numRuns: 40 },
  )
})

test('one ball at two heights is one rectangle with two offsets', async () => {
  const ball = drawn('.rr.', 'rhhr', 'rhhr', '.rr.')
  const frames = [12, 2].map((y) => {
    const frame = createImage(16, 16)
    copyPixels(ball, boundsOf(ball), frame, { x: 6, y })
    return frame
  })
  const { data } = await read(await exportDocuments([spriteOf('ball', frames)], 'framefall', host, {}), 'ball.json')
  const image = { page: 0, x: 1, y: 1, width: 4, height: 4, offsetX: 6, sourceWidth: 16, sourceHeight: 16 }
  const uv = [1 / 6, 1 / 6, 5 / 6, 5 / 6]
  expect(data.pages).toEqual([{ image: 'ball-0.png', width: 6, height: 6 }])
  expect(data.images).toEqual([12, 2].map((offsetY) => ({ ...image, offsetY, uv })))
})

test('an empty frame is one transparent pixel', async () => {
  const { data, frames } = await read(
    await exportDocuments([spriteOf('a', [drawn('..', '..')])], 'framefall', host, {}),
    'a.json',
  )
  expect(data.images).toMatchObject([{ width: 1, height: 1, sourceWidth: 2, sourceHeight: 2 }])
  expect(frames).toEqual([drawn('..', '..')])
})

test('shared pages hold a frame once for all sprites, and each lists only the pages that it uses', async () => {
  const wide = drawn('g'.repeat(2100))
  const sprites = [spriteOf('a', [drawn('rh'), wide]), spriteOf('../b', [drawn('.rh')])]
  const exported = await exportDocuments(sprites, 'framefall', host, { sharedPages: 'all' })
  expect(exported.files.map(({ name }) => name)).toEqual(['all-0.png', 'all-1.png', '_._b.json', 'a.json'])
  expect((await read(exported, 'a.json')).frames).toEqual([drawn('rh'), wide])
  const { data, frames } = await read(exported, '_._b.json')
  expect(data).toMatchObject({ name: '../b', pages: [{ image: 'all-0.png', width: 4, height: 3 }] })
  expect(frames).toEqual([drawn('.rh')])
})

test('a sprite with nothing to play says so, and still gives its slices', async () => {
  const sprite = spriteOf('a', [drawn('r')])
  sprite.content.animations[0].frames = []
  const exported = await exportDocuments([sprite], 'framefall', host, {})
  expect(exported.problems.map(({ key }) => key)).toEqual(['export.emptyAnimation', 'export.noAnimation'])
  expect((await read(exported, 'a.json')).frames).toEqual([drawn('r')])
})

test('a missing image is an error that names it', async () => {
  const sprite = spriteOf('a', [drawn('r')])
  const file = (sprite.content.slices[0].picture.file += '.gone')
  await expect(exportDocuments([sprite], 'framefall', host, {})).rejects.toMatchObject({
    problem: { file, key: 'files.missing' },
  })
})

test('cancelling stops the reading', async () => {
  let steps = 0
  const progress = () => {
    steps++
    throw new Cancelled()
  }
  const sprite = spriteOf('a', Array(40).fill(drawn('r')))
  await expect(exportDocuments([sprite], 'framefall', { ...host, progress }, {})).rejects.toThrow(Cancelled)
  expect(steps).toBeLessThan(10)
})

test('every setting is obeyed, and none changes a frame', async () => {
  const settings = fc.record({
    pageSize: fc.integer({ min: 16, max: 40 }),
    powerOfTwo: fc.boolean(),
    padding: fc.nat(3),
    extrusion: fc.nat(2),
    trim: fc.boolean(),
  })
  await fc.assert(
    fc.asyncProperty(fc.array(pictures, { minLength: 1, maxLength: 12 }), settings, async (frames, options) => {
      const { data, frames: rebuilt } = await read(
        await exportDocuments([spriteOf('a', frames)], 'framefall', host, options),
        'a.json',
      )
      expect(rebuilt).toEqual(frames)
      const sides = data.pages.flatMap(({ width, height }) => [width, height])
      expect(Math.max(...sides)).toBeLessThanOrEqual(options.pageSize)
      expect(sides.filter((side) => options.powerOfTwo && !Number.isInteger(Math.log2(side)))).toEqual([])
      expect(data.images.filter((image) => !options.trim && image.width !== image.sourceWidth)).toEqual([])
      const gaps = data.images.flatMap((a) =>
        data.images
          .filter((b) => b.page === a.page && (b.x !== a.x || b.y !== a.y))
          .map((b) => Math.max(b.x - a.x - a.width, a.x - b.x - b.width, b.y - a.y - a.height, a.y - b.y - b.height)),
      )
      expect(Math.min(...gaps)).toBeGreaterThanOrEqual(options.padding + 2 * options.extrusion)
    }),
    { numRuns: 60 },
  )
})

test('frames that the import kept are not read again, nor taken for a repainted one', async () => {
  const folder = temporaryFolder({ 'a/1.png': png(drawn('.r')), 'a/2.png': png(drawn('g.')) })
  const keeping = { ...host, cache: { ...host.cache, frames: new KeptFrames() } }
  await importSource(join(folder, 'a'), keeping)
  writeFileSync(join(folder, 'a/2.png'), png(drawn('b.')))
  const { documents } = await importSource(join(folder, 'a'), keeping)
  const exported = await exportDocuments(
    documents,
    'framefall',
    { ...keeping, read: () => Promise.reject(new Error('read')) },
    {},
  )
  expect((await read(exported, 'a.json')).frames).toEqual([drawn('.r'), drawn('b.')])
})
