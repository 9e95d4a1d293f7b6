import { describe, expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { cocosPlist, unityMeta } from '#testing/formats/atlases'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { ImageLoader } from '../../codecs/imageLoader'
import { importSource } from '../../pipeline/import/importSource'
import type { Sprite } from '../../sprite/model'

async function open(source: string, files: Record<string, string | Uint8Array>, options = {}) {
  const { documents, problems } = await importSource(`${temporaryFolder(files)}/${source}`, host, options)
  const sprite = documents[0].content as Sprite
  const pictures = await Promise.all(sprite.slices.map(({ picture }) => new ImageLoader(host).picture(picture)))
  return { name: documents[0].name, problems, sprite, pictures, names: sprite.slices.map(({ name }) => name) }
}

const TRIMMED = drawn('.rgb', '....', '....')

describe('a libGDX atlas', () => {
  const pages = { 'hero.png': png(drawn('.b', '.g', '.r')), 'hero2.png': png(drawn('w')) }
  const region = (lines: string) => `run\n${lines.replace(/^/gm, '  ')}\n`
  const old = [
    '\nhero.png\nformat: RGBA8888\nfilter: Nearest,Nearest\nrepeat: none\n',
    region('rotate: true\nxy: 1, 0\nsize: 3, 1\nsplit: 0, 0, 0, 0\norig: 4, 3\noffset: 1, 2\nindex: 10'),
    '\nhero2.png\nsize: 1,1\nformat: RGBA8888\n',
    region('rotate: false\nxy: 0, 0\nsize: 1, 1\norig: 1, 1\noffset: 0, 0\nindex: 2'),
  ].join('')
  const current =
    'hero.png\nsize:2,3\nrun\nindex:10\nbounds:1,0,3,1\noffsets:1,2,4,3\nrotate:90\n\nhero2.png\nsize:1,1\nrun\nindex:2\nbounds:0,0,1,1'

  it.each([old, current, old.replaceAll('\n', '\r\n')])('plays by index, across pages (%#)', async (text) => {
    for (const source of ['hero.atlas', 'hero.png', 'hero2.png', '.']) {
      const { pictures, sprite, problems } = await open(source, { ...pages, 'hero.atlas': text })
      expect([pictures, problems]).toEqual([[drawn('w'), TRIMMED], []])
      expect(sprite.animations).toMatchObject([{ name: 'run', frames: { length: 2 } }])
    }
  })

  it('undoes premultiplied alpha, on the pages that have it', async () => {
    const page = png({ width: 2, height: 1, data: Uint8Array.of(100, 50, 0, 128, 9, 8, 7, 255) })
    const text = 'a.png\nsize:2,1\npma:true\nrun1\nbounds:0,0,2,1\n\nb.png\nsize:2,1\nrun2\nbounds:0,0,2,1'
    const { pictures, problems } = await open('hero.atlas', { 'a.png': page, 'b.png': page, 'hero.atlas': text })
    expect(problems).toEqual([])
    expect(pictures.map(({ data }) => [...data])).toEqual([
      [199, 100, 0, 128, 9, 8, 7, 255],
      [100, 50, 0, 128, 9, 8, 7, 255],
    ])
  })

  it.each([
    ['bounds:1,0,3,1', 'bounds:1,0', '“run” lacks its position'],
    ['bounds:1,0,3,1', 'bounds:1,0,9,1', 'outside'],
    ['rotate:90', 'rotate:180', '180°'],
    ['hero2.png', 'gone.png', 'gone.png'],
  ])('is refused with %s as %s, when its image is opened too', async (from, to, cause) => {
    await expect(open('hero.png', { ...pages, 'hero.atlas': current.replace(from, to) })).rejects.toThrow(cause)
  })
})

describe('a Cocos plist', () => {
  const [flat, turned] = [png(drawn('rgb')), png(drawn('r', 'g', 'b'))]
  const frame = { frame: '{{0,0},{3,1}}', offset: '{0.5,1}', sourceSize: '{4,3}' }
  const third = { textureRect: '{{0, 0}, {3, 1}}', spriteOffset: '{0.5, 1}', spriteSourceSize: '{4, 3}' }

  it.each([
    [0, flat, { x: 0, y: 0, width: 3, height: 1, offsetX: 0.5, offsetY: 1, originalWidth: -4, originalHeight: 3 }],
    [1, flat, frame],
    [2, turned, { ...frame, rotated: true }],
    [2, flat, { ...frame, offset: '{0,1}', sourceColorRect: '{{1,0},{3,1}}' }],
    [3, turned, { ...third, spriteSize: '{3,1}', textureRotated: true }],
  ])('gives back a trimmed frame in format %i', async (format, image, stored) => {
    const plist = cocosPlist({ frames: { 'run_1.png': stored }, ...(format > 0 && { metadata: { format } }) })
    expect((await open('a.png', { 'a.png': image, 'a.plist': plist })).pictures).toEqual([TRIMMED])
  })

  it('has a frame for an alias in its animation, and a pivot with y up', async () => {
    const frames = { run_1: { ...third, aliases: ['run_2', 'standing'], anchor: '{0.25,0}' } }
    const plist = cocosPlist({ frames, metadata: { format: 3, textureFileName: 'page.png' } })
    const { names, sprite } = await open('page.png', { 'page.png': flat, 'a.plist': plist })
    expect([names, sprite.pivot]).toEqual([['run_1', 'run_2'], { x: 1, y: 3 }])
  })
})

describe('a Unity .meta', () => {
  const image = png(drawn('rr..', 'rr..', 'ggbb', 'ggbb'))
  const sprites = [
    { name: 'idle_0', rect: [0, 2, 2, 2], alignment: 7 },
    { name: 'idle_1', rect: [0, 0, 2, 2], alignment: 1 },
    { name: '"\\uC810\\uD504"', rect: [2, 0, 2, 1], alignment: 9, pivot: [0.25, 1] },
  ]

  it.each(['hero.png', 'hero.png.meta'])('cuts, names and pivots %s', async (source) => {
    const { name, names, pictures, sprite } = await open(source, {
      'hero.png': image,
      'hero.png.meta': unityMeta(sprites),
    })
    expect([name, names]).toEqual(['hero', ['idle_0', 'idle_1', '점프']])
    expect(pictures).toEqual([drawn('rr', 'rr'), drawn('gg', 'gg'), drawn('bb')])
    expect(sprite.animations.flatMap(({ frames }) => frames.map(({ poses }) => poses[0].pivot))).toEqual([
      { x: 1, y: 2 },
      { x: 0, y: 0 },
      { x: 0.5, y: 0 },
    ])
  })

  it('is read when a YAML tool has quoted its numbers', async () => {
    const quoted = unityMeta(sprites).replace(/: (\d+)$/gm, ': "$1"')
    expect((await open('hero.png', { 'hero.png': image, 'hero.png.meta': quoted })).names).toHaveLength(3)
  })

  it('leaves the image a sheet in Single mode, and under a grid that the user gives', async () => {
    const single = await open('hero.png', { 'hero.png': image, 'hero.png.meta': unityMeta(sprites, 1) })
    const cell = { width: 4, height: 2 }
    const given = await open('hero.png', { 'hero.png': image, 'hero.png.meta': unityMeta(sprites) }, { cell })
    expect([single.sprite.sources[0].kind, given.pictures.length]).toEqual(['sheet', 2])
  })
})

it('reads an image by the JSON or XML beside it, but not by another image’s', async () => {
  const image = png(drawn('rg'))
  const json = (page: string) =>
    JSON.stringify({ frames: { a: { frame: { x: 1, y: 0, w: 1, h: 1 } } }, meta: { image: page } })
  const xml =
    '<TextureAtlas imagePath="sheet.png"><SubTexture name="x" x="0" y="0" width="1" height="1"/></TextureAtlas>'
  expect((await open('a.png', { 'a.png': image, 'data.json': json('a.png') })).names).toEqual(['a'])
  expect((await open('a.png', { 'a.png': image, 'a.xml': xml })).names).toEqual(['x'])
  const other = await open('a.png', { 'a.png': image, 'b.png': image, 'a.json': json('b.png'), 'a.xml': '<level/>' })
  expect(other.sprite.sources[0].kind).toBe('sheet')
})

it('reads an image by an atlas that is called .txt', async () => {
  const atlas = 'a.png\nsize:2,1\nrun\nbounds:1,0,1,1\n'
  const { name, names } = await open('a.png', { 'a.png': png(drawn('rg')), 'a.atlas.txt': atlas })
  expect([name, names]).toEqual(['a', ['run']])
})

it('leaves an image a sheet beside a game’s own JSON, but not beside a damaged or empty atlas', async () => {
  const own = JSON.stringify({ idle: { frame: { x: 0, y: 0, w: 1, h: 1 } } })
  const beside = (name: string, text: string) => open('a.png', { 'a.png': png(drawn('rg')), [name]: text })
  expect((await beside('a.json', own)).sprite.sources[0].kind).toBe('sheet')
  expect((await beside('a.txt', '')).sprite.sources[0].kind).toBe('sheet')
  await expect(beside('a.json', own.slice(0, -5))).rejects.toThrow('cut short')
  await expect(beside('a.atlas', '')).rejects.toThrow('empty')
})

it.each([
  ['hero.tres', '[gd_resource type="SpriteFrames" format=3]\n\n[resource]\n', 'Godot resource'],
  ['hero.png.import', '[remap]\nimporter="texture"\n', 'files.unknownSource'],
  ['hero.png.meta', unityMeta([], 1), 'Sprite Mode'],
  ['hero.png.meta', `${unityMeta([{ name: 'a', rect: [0, 0, 1, 1] }])}  {]`, 'not valid YAML'],
  ['hero.plist', 'bplist00\x01\x02', 'binary property list'],
])('refuses %s for what it is', async (name, text, cause) => {
  const error = await open(name, { [name]: text }).catch((thrown) => thrown)
  expect(`${error.problem.key} ${error.message}`).toContain(cause)
})
