import { writeFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { walker } from '#testing/sheets/art'
import { importSource } from '../../pipeline/import/importSource'
import { refreshSprite } from '../../pipeline/refresh/refreshDocument'
import { compileSprite } from '../../sprite/compile'
import type { Sprite } from '../../sprite/model'

const BOX = { bboxMode: 0, bbox_left: 0, width: 16, height: 16 }
const bytes = (json: object) => new TextEncoder().encode(JSON.stringify(json).replace(/\}$/, ',}'))

/** The last frame is stretched to twice its length, and sends two messages. */
function described(ids: string[]) {
  const keys = ids.map((_, Key) => ({ Key, Length: Key === ids.length - 1 ? 2 : 1 }))
  const events = { Keyframes: [{ Key: ids.length - 1, Channels: { 0: { Events: ['hit', 'shout'] } } }] }
  const tracks = [{ keyframes: { Keyframes: keys } }]
  const sequence = { playbackSpeed: 20, playbackSpeedType: 0, xorigin: 4, yorigin: 15, events, tracks }
  return bytes({ ...BOX, frames: ids.map((name) => ({ name })), sequence })
}

function resource(name: string, ids: string[], data = described(ids)) {
  const images = walker(16, 16, ids.length, name.length).flatMap((image, index) =>
    [`${ids[index]}.png`, `layers/${ids[index]}/0c.png`].map((path) => [`sprites/${name}/${path}`, png(image)]),
  )
  return { ...Object.fromEntries(images), [`sprites/${name}/${name}.yy`]: data }
}

it('reads a project’s sprites in their own order, and makes one of a character’s', async () => {
  const folder = temporaryFolder({
    ...resource('sHeroIdle', ['f9', 'a1']),
    ...resource('sHeroAirAttack', ['7c', 'e2', '0b']),
    ...resource('sCoin', ['d4']),
    'fonts/fMain/fMain.yy': bytes({ glyphs: {} }),
    'fonts/fMain/fMain.png': png(walker(16, 16, 1)[0]),
  })
  const { documents, problems } = await importSource(folder, host)
  expect([documents.map(({ name }) => name), problems]).toEqual([['sCoin', 'Hero'], []])
  const hero = documents[1].content as Sprite
  expect(hero.slices.map(({ name }) => name)).toEqual(['7c', 'e2', '0b', 'f9', 'a1'])
  expect(hero.pivot).toEqual({ x: 4, y: 15 })
  const notifies = ['hit', 'shout'].map((name) => ({ name, frame: 2 }))
  expect(compileSprite(hero).animations).toMatchObject([
    { name: 'AirAttack', mode: 'once', durations: [50, 50, 100], notifies },
    { name: 'Idle', mode: 'loop' },
  ])

  writeFileSync(`${folder}/sprites/sHeroIdle/sHeroIdle.yy`, described(['a1']))
  const { content } = await refreshSprite({ name: 'Hero', file: null, content: hero }, host)
  expect(content.animations.map(({ name, frames }) => `${name} ${frames.length}`)).toEqual(['AirAttack 3', 'Idle 1'])
})

it.each([
  ['spr_hero_death', 'once'],
  ['sExplosion', 'once'],
  ['sHeroRun', 'loop'],
  ['sCoin', 'loop'],
])('plays %s as %s', async (name, mode) => {
  const { documents } = await importSource(temporaryFolder(resource(name, ['a', 'b'])), host)
  expect(documents[0].content).toMatchObject({ animations: [{ mode }] })
})

it('says that it is a guess where a name has the character’s but no action', async () => {
  const folder = temporaryFolder({ ...resource('s_hero_run', ['a']), ...resource('s_hero_ledge', ['b']) })
  const { documents, problems } = await importSource(folder, host)
  expect([documents.length, problems]).toMatchObject([1, [{ key: 'import.folderSpriteGuessed' }]])
})

it('reads a sprite from before version 2.3, whose speed counts steps', async () => {
  const older = {
    ...BOX,
    frames: [{ id: 'b' }, { id: 'a' }],
    playbackSpeed: 0.5,
    playbackSpeedType: 1,
    xorig: 8,
    yorig: 8,
  }
  const { documents } = await importSource(temporaryFolder(resource('sBat', ['b', 'a'], bytes(older))), host)
  expect(compileSprite(documents[0].content as Sprite).animations[0].durations).toEqual([1000 / 30, 1000 / 30])
})

it('names a frame that is missing', async () => {
  const folder = temporaryFolder(resource('sBat', ['a'], described(['a', 'b'])))
  await expect(importSource(folder, host)).rejects.toThrow(/sBat.yy.*b.png/)
})
