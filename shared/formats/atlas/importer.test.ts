import { describe, expect, it } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { ImageLoader } from '../../codecs/imageLoader'
import { importSource } from '../../pipeline/import/importSource'
import { compileSprite } from '../../sprite/compile'
import type { Sprite } from '../../sprite/model'

// A red-green-blue row, turned clockwise, beside a white pixel.
const page = png(drawn('rw', 'g.', 'b.'))
const white = { frame: { x: 1, y: 0, w: 1, h: 1 } }
const turned = {
  frame: { x: 0, y: 0, w: 3, h: 1 },
  rotated: true,
  spriteSourceSize: { x: 1, y: 1, w: 3, h: 1 },
  sourceSize: { w: 4, h: 2 },
  pivot: { x: 0.25, y: 1 },
}

async function open(data: object | string, files: Record<string, Uint8Array> = { 'hero.png': page }) {
  const folder = temporaryFolder({ 'hero.txt': typeof data === 'string' ? data : JSON.stringify(data), ...files })
  const { documents, problems } = await importSource(`${folder}/hero.txt`, host)
  const sprite = documents[0].content as Sprite
  const pictures = await Promise.all(sprite.slices.map(({ picture }) => new ImageLoader(host).picture(picture)))
  return { documents, problems, sprite, pictures, animations: compileSprite(sprite).animations }
}

describe('an atlas', () => {
  it.each([
    ['hash', { frames: { 'run_1.png': turned }, meta: { image: 'hero.png' } }],
    ['a hash after long lists', { animations: { run: Array(999).fill('run_1') }, frames: { run_1: turned } }],
    ['array', { frames: [{ filename: 'run_1', ...turned }] }],
    ['multipack', { textures: [{ image: 'hero.png', frames: [{ filename: 'run_1', ...turned }] }] }],
    [
      'Starling',
      `<?xml version="1.0"?><TextureAtlas imagePath="hero.png"><SubTexture name="run0001" x="0" y="0" width="1" height="3"
       rotated="true" frameX="-1" frameY="-1" frameWidth="4" frameHeight="2" pivotX="1" pivotY="2"/></TextureAtlas>`,
    ],
  ])('gives back a turned and trimmed frame from %s', async (_, data) => {
    const { pictures, sprite, animations, problems } = await open(data)
    expect(pictures).toEqual([drawn('....', '.rgb')])
    expect([sprite.pivot, animations[0].name, problems]).toEqual([{ x: 1, y: 2 }, 'run', []])
  })

  it('joins a multipack of several data files, once, and names a missing one', async () => {
    const pack = (n: number, other: string) =>
      JSON.stringify({ frames: { [`run_${n}`]: white }, meta: { image: `${n}.png`, related_multi_packs: [other] } })
    const folder = temporaryFolder({
      'whole/cat-0.json': pack(0, 'cat-1.json'),
      'whole/cat-1.json': pack(1, 'cat-0.json'),
      'whole/0.png': page,
      'whole/1.png': page,
      'cat-0.json': pack(0, 'gone.json'),
    })
    for (const source of ['whole', 'whole/cat-0.json', 'whole/cat-1.json']) {
      expect((await importSource(`${folder}/${source}`, host)).documents).toMatchObject([
        { name: 'cat', content: { slices: [{ name: 'run_0' }, { name: 'run_1' }] } },
      ])
    }
    await expect(importSource(`${folder}/cat-0.json`, host)).rejects.toThrow('gone.json')
  })

  it('plays the lists that the file gives, and keeps the frames that are in none', async () => {
    const frames = { a: white, b: turned, run_1: white, run_2: white }
    const { animations, sprite } = await open({ frames, animations: { wave: ['b', 'a', 'b'], run: ['run_1'] } })
    const shown = animations.map(({ name, directions }) => [name, directions[0].frames.map(({ image }) => image)])
    expect(Object.fromEntries(shown)).toEqual({ run: [0, 1], wave: [2, 3, 2] })
    expect(sprite.slices).toHaveLength(4)
  })

  it('joins an animation across pages', async () => {
    const textures = [2, 1].map((n) => ({ image: `${n}.png`, frames: [{ filename: `cat\\run\\${n}.png`, ...white }] }))
    const { documents, pictures } = await open({ textures }, { '1.png': page, '2.png': png(drawn('.k')) })
    expect([documents[0].name, pictures]).toEqual(['cat', [drawn('w'), drawn('k')]])
  })

  it('keeps empty frames and frames that share a name', async () => {
    const empty = { filename: 'a', frame: { x: 0, y: 0, w: 0, h: 0 }, sourceSize: { w: 2, h: 1 } }
    const { pictures, animations } = await open({ frames: [{ filename: 'a', ...white }, empty] })
    expect([pictures, animations.length]).toEqual([[drawn('w'), drawn('..')], 1])
  })

  it("takes Aseprite's durations, tags, slices and user data", async () => {
    const { animations } = await open({
      frames: { z: { ...white, duration: 30 }, a: { ...white, duration: 70 } },
      meta: {
        frameTags: [{ name: 'swing', from: 0, to: 1, direction: 'pingpong_reverse' }],
        slices: [{ name: 'hit', keys: [{ frame: 1, bounds: { x: 0, y: 0, w: 1, h: 1 } }] }],
        layers: [{ name: 'Layer', cels: [{ frame: 1, data: 'whoosh' }] }],
      },
    })
    expect(animations).toMatchObject([
      { name: 'swing', mode: 'pingpong', reverse: true, durations: [30, 70], notifies: [{ name: 'whoosh', frame: 1 }] },
    ])
    expect(animations[0].directions[0].frames.map(({ boxes }) => boxes?.[0].name)).toEqual([undefined, 'hit'])
  })

  it('falls back on the image beside it, and says so', async () => {
    const { problems } = await open(
      { frames: { a: white }, meta: { image: 'C:\\art\\sheet.png' } },
      { 'HERO.PNG': page },
    )
    expect(problems).toMatchObject([{ key: 'import.atlasOtherImage', values: { used: 'HERO.PNG' } }])
  })

  it.each([
    [{ frames: { a: { frame: { x: 1, y: 0, w: 5, h: 1 } } } }, 'outside the 2×3 image'],
    [{ frames: { a: { ...white, sourceSize: { w: 1e6, h: 1e6 } } } }, 'past the limit'],
    [{ frames: { a: { frame: { x: 'left' } } } }, '$.frames[0].frame'],
    [{ frames: {} }, 'no frames'],
    ['<TextureAtlas><SubTexture', 'cut short'],
    ['<TextureAtlas><SubTexture name="a" x="" y="0" width="1" height="1"/></TextureAtlas>', 'SubTexture[0].x'],
  ])('refuses %j', async (data, cause) => {
    await expect(open(data)).rejects.toThrow(cause)
  })

  it.skipIf(!hasCorpus).each([
    ['array', 8, 57],
    ['aseprite-json', 1, 6],
    ['hash-rotated', 1, 4],
    ['hash-trimmed-utf16', 1, 11],
    ['starling-xml', 1, 100],
  ])('reads %s from its folder', async (name, spriteCount, frameCount) => {
    const { documents } = await importSource(corpusPath('atlases', name), host)
    const frames = documents.flatMap(({ content }) => (content as Sprite).animations.flatMap(({ frames }) => frames))
    expect([documents.length, frames.length]).toEqual([spriteCount, frameCount])
  })
})
