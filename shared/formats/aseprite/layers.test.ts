import { writeFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import * as ase from '#testing/formats/aseprite'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { listLayers } from '../../codecs/aseprite/layers'
import { parseAseprite } from '../../codecs/aseprite/parse'
import { ImageLoader } from '../../codecs/imageLoader'
import { importSource } from '../../pipeline/import/importSource'
import { refreshSprite } from '../../pipeline/refresh/refreshDocument'
import { parseDocument, serializeDocument } from '../../project/documents'
import type { Sprite } from '../../sprite/model'
import { chooseLayers } from '../../sprite/reconcile/chooseLayers'

function hero(body = 'rrr', sword = 'sword') {
  const layers = [
    ase.layer({ name: 'body' }),
    ase.layer({ name: 'gear', type: 1 }),
    ase.layer({ name: sword, depth: 1 }),
    ase.layer({ name: 'hat', depth: 1, flags: 0 }),
  ]
  const cels = [ase.cel(0, drawn(body)), ase.cel(2, drawn('.g.')), ase.userData('swish'), ase.cel(3, drawn('..b'))]
  return ase.aseprite([[...layers, ...cels], [ase.cel(0, drawn('www'))]], { width: 3 })
}

const heroFile = () => `${temporaryFolder({ 'hero.aseprite': hero() })}/hero.aseprite`
const open = async (file: string, options = {}) =>
  (await importSource(file, host, options)).documents[0].content as Sprite
const firstPicture = (sprite: Sprite) => new ImageLoader(host).picture(sprite.slices[0].picture)
const refresh = (content: Sprite) => refreshSprite({ name: 'hero', file: null, content }, host)

it.each([
  [{ without: ['gear'] }, 'rrr', 0],
  [{ without: ['Body'] }, '.g.', 1],
  [{ only: ['gear'] }, '.g.', 1],
  [{ only: ['body', 'gear/hat'] }, 'rrb', 0],
  [{ only: ['gear', 'hat'], without: ['sword'] }, '..b', 0],
])('draws the layers %j, with their notifies', async (layers, row, notifies) => {
  const sprite = await open(heroFile(), { layers })
  expect([await firstPicture(sprite), sprite.animations[0].notifies.length]).toEqual([drawn(row), notifies])
})

it('makes a sprite of each visible layer', async () => {
  const { documents } = await importSource(heroFile(), host, { splitsLayers: true })
  const shown = documents.map(async ({ name, content }) => [name, await firstPicture(content as Sprite)])
  expect(await Promise.all(shown)).toEqual([
    ['hero_body', drawn('rrr')],
    ['hero_gear_sword', drawn('.g.')],
  ])
})

it('keeps the choice in a version 2 document, through a repaint', async () => {
  const file = heroFile()
  const text = serializeDocument(await open(file, { layers: { without: ['sword'] } }), `${file}.sprite.json`)
  expect(JSON.parse(text).version).toBe(2)
  const saved = parseDocument('sprite', text, `${file}.sprite.json`) as Sprite
  writeFileSync(file, hero('rrk'))
  expect(await firstPicture((await refresh(saved)).content)).toEqual(drawn('rrk'))
})

it('goes on when a layer that is left out is deleted, and warns when it may have been renamed', async () => {
  const file = heroFile()
  const sprite = await open(file, { layers: { without: ['sword'] } })
  const body = [[ase.layer({ name: 'body' }), ase.cel(0, drawn('rrr'))], [ase.cel(0, drawn('www'))]]
  writeFileSync(file, ase.aseprite(body, { width: 3 }))
  expect(await refresh(sprite)).toEqual({ content: sprite, problems: [] })
  await expect(open(file, { layers: { without: ['sword'] } })).rejects.toThrow('no layer “sword”')
  writeFileSync(file, hero('rrr', 'axe'))
  expect((await refresh(sprite)).problems).toMatchObject([{ key: 'import.aseLeftOutGone', values: { name: 'sword' } }])
})

it('fails when a chosen layer has gone, and lists it so that it can be switched off', async () => {
  const [file, layers] = [heroFile(), { only: ['body', 'sword'] }]
  const sprite = await open(file, { layers })
  writeFileSync(file, hero('rrr', 'axe'))
  expect((await refresh(sprite)).problems).toMatchObject([{ key: 'import.aseNoLayer', values: { name: 'sword' } }])
  const listed = listLayers(parseAseprite(hero('rrr', 'axe'), file), layers)
  expect(listed.filter(({ isMissing }) => isMissing)).toMatchObject([{ path: 'sword' }])
})

it('keeps the work on each frame when other layers are chosen', async () => {
  const file = heroFile()
  const whole = await open(file)
  const [animation] = whole.animations
  const frames = animation.frames.map((frame, index) => ({ ...frame, durationMs: 500 + index }))
  const worked = { ...whole, animations: [{ ...animation, frames }] }
  const chosen = chooseLayers(worked, whole.sources[0].id, await open(file, { layers: { only: ['sword'] } }))
  expect([await firstPicture(chosen), chosen.animations[0].frames]).toEqual([drawn('.g.'), frames])
  expect(await refresh(chosen)).toEqual({ content: chosen, problems: [] })
})

it('refuses layers of a file that has none', async () => {
  const folder = temporaryFolder({ 'a.png': png(drawn('r')) })
  for (const source of [folder, `${folder}/a.png`])
    await expect(open(source, { splitsLayers: true })).rejects.toThrow('not an Aseprite file')
})

it('counts the layers of a hidden group in a z-index', async () => {
  const layers = [ase.layer(), ase.layer({ type: 1, flags: 0 }), ase.layer({ depth: 1 }), ase.layer()]
  const bytes = ase.aseprite([[...layers, ase.cel(0, drawn('r'), { z: 2 }), ase.cel(3, drawn('g'))]], { width: 1 })
  expect(await firstPicture(await open(`${temporaryFolder({ 'a.ase': bytes })}/a.ase`))).toEqual(drawn('g'))
})
