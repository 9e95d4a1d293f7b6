import { describe, expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { exportDocuments } from '#testing/formats/exports'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { importSprite } from '#testing/sprites/importSprite'
import { ImageLoader } from '../../codecs/imageLoader'
import { compileSprite } from '../../sprite/compile'

const placed = { page: 0, y: 0, height: 1, offsetX: 1, offsetY: 1, sourceWidth: 4, sourceHeight: 2 }
const marks = (x: number, angle: number) => ({
  boxes: [{ name: 'hurt', x: x - 1, y: -2, width: 2, height: 2, payload: { damage: 3 } }],
  sockets: [{ name: 'muzzle', x, y: -1, angle }],
})
const still = (name: string, ...directions: object[]) => {
  return { name, mode: 'once', reverse: false, speed: 1, durations: [100], notifies: [], directions }
}
const plain = { image: 0, pivot: [1, 2] }
const fire = {
  name: 'fire',
  mode: 'pingpong',
  reverse: true,
  speed: 1.5,
  durations: [100, 1000 / 60],
  notifies: [
    { name: 'shell', frame: 1, payload: { damage: 3 } },
    { name: 'braced', frame: 0, lastFrame: 1 },
  ],
  directions: [
    { name: 'east', angle: 0, frames: [plain, { image: 1, pivot: [0.5, 1], ...marks(3, 30) }] },
    {
      name: 'west',
      angle: 180,
      frames: [
        { ...plain, flipX: true },
        { image: 1, pivot: [0.5, 1], flipX: true, ...marks(-3, 150) },
      ],
    },
  ],
}

function exported(changes: object = {}, page = drawn('rhb')) {
  const data = {
    format: 'framefall.sprite',
    version: 1,
    name: 'tank',
    pages: [{ image: 'tank-0.png', width: 3, height: 1 }],
    images: [
      { ...placed, x: 0, width: 2 },
      { ...placed, x: 2, width: 1 },
    ],
    animations: [fire],
    ...changes,
  }
  return `${temporaryFolder({ 'tank.json': JSON.stringify(data), 'tank-0.png': png(page) })}/tank.json`
}

describe('an exported sprite as a source', () => {
  it('gives the same animations and pixels, and then the same bytes, when exported again', async () => {
    const exportAgain = async (path: string) => {
      const { sprite } = await importSprite(path)
      const { files } = await exportDocuments([{ name: 'tank', file: null, content: sprite }], 'framefall', host, {})
      return Object.fromEntries(files.map(({ name, content }) => [name, content]))
    }
    const files = await exportAgain(exported())
    expect(JSON.parse(String(files['tank.json'])).animations).toEqual([fire])
    const path = `${temporaryFolder(files)}/tank.json`
    const { sprite } = await importSprite(path)
    const pictures = await Promise.all(sprite.slices.map(({ picture }) => new ImageLoader(host).picture(picture)))
    expect(pictures).toEqual([drawn('....', '.rh.'), drawn('....', '.b..')])
    expect(await exportAgain(path)).toEqual(files)
  })

  it('recovers mirrors and the shared pivot', async () => {
    const { sprite } = await importSprite(exported())
    const [east, west] = sprite.directions
    expect(west.mirrorOf).toBe(east.id)
    expect(sprite.pivot).toEqual({ x: 1, y: 2 })
    expect(sprite.animations[0].frames[0].poses).toEqual([{ direction: east.id, slice: sprite.slices[0].id }])
  })

  it('keeps flips that are no mirror, and the order of directions that only some animations have', async () => {
    const [up, down] = ['up', 'down'].map((name) => ({ name, frames: [plain] }))
    const odd = { name: 'odd', frames: [{ ...plain, flipX: true, ...marks(3, 30) }] }
    const animations = [still('a', odd), still('b', down, odd), still('c', up, down)]
    const { sprite } = await importSprite(exported({ animations }))
    expect(compileSprite(sprite).animations).toEqual(animations)
  })

  it('warns of a direction with two angles', async () => {
    const animations = [0, 90].map((angle) => still(`a${angle}`, { name: 'east', angle, frames: [plain] }))
    expect((await importSprite(exported({ animations }))).warnings).toEqual(['import.exportedAngle'])
  })

  it.each([
    [{ version: 3 }, 'version 3'],
    [{ graph: { start: 'fire', transitions: [{ to: 'fire', trigger: 'shoot' }] } }, 'there is no trigger "shoot"'],
    [{ images: [] }, 'there is no image 0'],
    [{ pages: [] }, 'does not lie on page 0'],
    [{ pages: [{ image: 'tank-0.png', width: 8, height: 8 }] }, 'It is 3×1'],
    [{ pages: [{ image: 'lost.png', width: 3, height: 1 }] }, 'lost.png: It does not exist'],
    [{ animations: [fire, { ...fire, name: 'FIRE' }] }, 'used twice'],
    [{ animations: [{ ...fire, notifies: [{ name: 'late', frame: 2 }] }] }, 'frames from 0 to 1'],
    [{ animations: [{ ...fire, durations: [1, 1, 1] }] }, 'expected 3 frames'],
  ])('refuses broken data (%#)', async (changes, message) => {
    await expect(importSprite(exported(changes))).rejects.toThrow(message)
  })
})
