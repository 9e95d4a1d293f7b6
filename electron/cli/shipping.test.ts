import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'pathe'
import { beforeEach, expect, test, vi } from 'vitest'
import { ImageLoader } from '#shared/codecs/imageLoader'
import { colorsOf } from '#shared/imaging/paletteSwap'
import { serializeDocument } from '#shared/project/documents'
import { createVariant } from '#shared/sprite/variant'
import { addMap, editJson, game, MANIFEST, put, readJson } from '#testing/cli/exportFolders'
import { framefall } from '#testing/cli/run'
import { exportedIn, temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { wav } from '#testing/sounds'
import { swordsman, swordsmanFiles } from '#testing/sprites/swordsman'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const EVERYTHING = ['hero.json', 'sword.json', 'gem.json', 'spark.json', 'swing.wav', 'crackle.wav']
const swingOf = ({ animations }) => animations[1].notifies[0]
const soundIn = (out: string, notify) => readFileSync(join(out, notify.sound))

test.each(['', '--shared-pages all', '--format phaser'])(
  'a sprite takes along all that it plays: %s',
  async (flags) => {
    const { root, out, run, names } = game(swordsmanFiles())
    // The gem holds its own holder's holder.
    editJson(root, 'gem.sprite.json', (gem) => {
      Object.assign(gem, { version: 2, attachments: [{ socket: 'tip', file: 'hero.sprite.json', ships: true }] })
    })
    expect(await run(`./hero.sprite.json ${flags}`.trim())).toMatchObject({ status: 0, errors: [], warnings: [] })
    expect(names()).toEqual(expect.arrayContaining(EVERYTHING))
    expect(readJson(out, 'hero.json').attachments).toEqual([{ socket: 'hand', sprite: 'sword' }])
    expect(swingOf(readJson(out, 'hero.json'))).toEqual({
      name: 'swing',
      frame: 1,
      sound: 'swing.wav',
      effect: { sprite: 'spark', animation: 'burst', socket: 'hand' },
    })
    expect(['sword.json', 'spark.json'].map((name) => readJson(out, name).version)).toEqual([1, 1])
    expect(readJson(out, MANIFEST).exports.find(({ name }) => name === 'hero').assets).toHaveProperty(['swing.wav'])
  },
)

test('so does a sprite that stands on a map', async () => {
  const { root, run, names } = game(swordsmanFiles())
  const shape = { kind: 'sprite', file: join(root, 'hero.sprite.json') }
  addMap(root, 'cave.map.json', 'art/hero.png', { objects: [{ id: 'hero', shape }] })
  await run('./cave.map.json')
  expect(names()).toEqual(expect.arrayContaining(EVERYTHING))
})

test('a map’s picture shows what a placed variant holds, as its original is now', async () => {
  const { root, out, run } = game(swordsmanFiles())
  const [file, { hero }] = [join(root, 'twin.sprite.json'), swordsman(root)]
  const unarmed = createVariant({ ...hero, attachments: undefined }, join(root, 'hero.sprite.json'))
  put(root, 'twin.sprite.json', serializeDocument(unarmed, file))
  const objects = [{ id: 'twin', x: 3, y: 6, shape: { kind: 'sprite', file } }]
  addMap(root, 'cave.map.json', 'art/hero.png', { objects })
  expect(await run('./cave.map.json --format png')).toMatchObject({ status: 0 })
  const picture = await new ImageLoader(host).image({ file: join(out, 'cave.png') })
  expect(colorsOf([picture])).toContain('#ff0000')
})

test('sounds of one name are kept apart, and one that is no longer played is removed', async () => {
  const { root, out, run, names } = game({ ...swordsmanFiles(), 'fx/swing.wav': wav(50) })
  await run('./hero.sprite.json')
  editJson(root, 'fx/spark.sprite.json', ({ animations }) => (animations[0].notifies[0].sound = 'swing.wav'))
  await run('./fx/spark.sprite.json')
  expect(soundIn(out, swingOf(readJson(out, 'hero.json')))).toEqual(wav(300))
  expect(soundIn(out, readJson(out, 'spark.json').animations[0].notifies[0])).toEqual(wav(50))
  expect(names()).not.toContain('crackle.wav')
})

test('someone else’s sound is not overwritten, and two sprites of one name are refused', async () => {
  const { root, out, run } = game({ ...swordsmanFiles(), 'out/swing.wav': wav(10) })
  expect((await run('./hero.sprite.json')).errors).toEqual([expect.stringContaining('swing.wav')])
  expect(readFileSync(join(out, 'swing.wav'))).toEqual(wav(10))

  rmSync(out, { recursive: true })
  put(root, 'fx/sword.sprite.json', readFileSync(join(root, 'fx/spark.sprite.json')))
  editJson(root, 'hero.sprite.json', (hero) => (swingOf(hero).effect.file = 'fx/sword.sprite.json'))
  expect((await run('./hero.sprite.json')).errors).toEqual([expect.stringContaining('fx/sword.sprite.json')])
  expect(existsSync(out)).toBe(false)
})

test.each([
  ['a missing sound', (root) => rmSync(join(root, 'sounds/swing.wav')), /“swing” plays .*swing\.wav/],
  ['a file that is no sound', (root) => put(root, 'sounds/swing.wav', 'RIFF....WEBP'), /swing\.wav.*not a WAV/],
  ['a missing effect', (root) => rmSync(join(root, 'fx/spark.sprite.json')), /spark\.sprite\.json/],
  [
    'an effect’s missing animation',
    (root) => editJson(root, 'fx/spark.sprite.json', ({ animations }) => (animations[0].name = 'pop')),
    /“burst”/,
  ],
])('%s fails check and the export, which leaves the last one', async (_, spoil, message) => {
  const { root, out, run } = game(swordsmanFiles())
  await run('./hero.sprite.json')
  const before = exportedIn(out, 'hex')
  spoil(root)
  expect(await run('./hero.sprite.json')).toMatchObject({ status: 1, errors: [expect.stringMatching(message)] })
  expect(exportedIn(out, 'hex')).toEqual(before)
  expect((await framefall(root, 'check ./hero.sprite.json')).status).toBe(1)
})

test('check warns of an effect whose frame lacks its socket', async () => {
  const { root } = game(swordsmanFiles())
  editJson(root, 'hero.sprite.json', (hero) => (swingOf(hero).effect.socket = 'foot'))
  const { json } = await framefall(root, 'check ./hero.sprite.json --json')
  expect(json).toMatchObject({ errors: [], warnings: [expect.stringMatching(/“slash1”.*“foot”/)] })
})

test('links follow a move', async () => {
  const { root, out, run } = game(swordsmanFiles())
  await framefall(root, 'move ./sounds/swing.wav ./fx/whoosh.wav')
  await framefall(root, 'move ./fx/spark.sprite.json ./flash.sprite.json')
  await framefall(root, 'move ./sword.sprite.json ./fx/axe.sprite.json')
  expect(await run('./hero.sprite.json')).toMatchObject({ errors: [], warnings: [] })
  const hero = readJson(out, 'hero.json')
  expect([swingOf(hero).sound, swingOf(hero).effect.sprite, hero.attachments[0].sprite]).toEqual([
    'whoosh.wav',
    'flash',
    'axe',
  ])
})

test('an attachment that does not ship leaves no trace in the export', async () => {
  const { root, out, run, names } = game(swordsmanFiles())
  editJson(root, 'sword.sprite.json', (sword) => delete sword.attachments)
  await run('./sword.sprite.json')
  const before = [names(), exportedIn(out, 'hex')]
  editJson(root, 'sword.sprite.json', (sword) => {
    Object.assign(sword, { version: 1, attachments: [{ socket: 'hilt', file: 'gem.sprite.json', behind: true }] })
  })
  await run('./sword.sprite.json')
  expect([names(), exportedIn(out, 'hex')]).toEqual(before)
})

test.each(['gif', 'godot', 'aseprite'])('%s says what it leaves out', async (format) => {
  const { run } = game(swordsmanFiles())
  const { warnings } = await run(`./hero.sprite.json --format ${format}`)
  expect(warnings).toContainEqual(expect.stringMatching(/leaves out .*: swing, spark, sword\./))
})

test('an export reads back, as it is and through documents', async () => {
  const { root, out, run } = game(swordsmanFiles())
  await run('./hero.sprite.json')
  const again = async (source: string, folder: string) => {
    const { json } = await framefall(root, `export ${source} --out ./${folder} --json`)
    expect(json.errors).toEqual([])
    expect(exportedIn(join(root, folder), 'hex')).toEqual(exportedIn(out, 'hex'))
  }
  await again('./out/hero.json', 'direct')
  await framefall(root, 'import ./out/hero.json --out ./back')
  expect(readFileSync(join(root, 'back/hero.sprite.json'), 'utf8')).not.toContain(root)
  await again('./back/hero.sprite.json', 'imported')
})
