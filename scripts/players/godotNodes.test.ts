import { readFileSync, writeFileSync } from 'node:fs'
import { mapValues } from 'es-toolkit'
import { basename, join } from 'pathe'
import { expect, test } from 'vitest'
import { Actor } from '#shared/adapters/Actor'
import { PlayingEffect } from '#shared/adapters/PlayingEffect'
import { pictureTransform } from '#shared/adapters/mount'
import { IDENTITY, mirroredIf, shifted } from '#shared/adapters/transform'
import { createImage } from '#shared/imaging/image'
import { createMap, createObject, createObjectLayer } from '#shared/map/create'
import { drawImage } from '#shared/map/drawing/drawImage'
import { serializeDocument } from '#shared/project/documents'
import { Playthrough } from '#shared/runtime/index'
import { filesIn, temporaryFolder } from '#testing/files'
import { FIXTURES } from '#testing/fixtures'
import { differingPixels, readPicture } from '#testing/formats/tiled'
import { exportInto, readGodotPicture, runPackedTask } from '#testing/godot/project'
import { sampleFiles } from '#testing/players/exportSample'
import { hasGodot } from '#testing/players/godot'
import { inProject } from '#testing/players/inProject'
import { swordsmanFiles } from '#testing/sprites/swordsman'

const FRAME_MS = 40
const FIGHT = {
  frames: 10,
  size: { width: 64, height: 64 },
  stances: [
    { x: 20, y: 16, direction: 'right', flipX: false },
    { x: 40, y: 36, direction: 'left', flipX: false },
    { x: 30, y: 56, direction: 'right', flipX: true },
  ],
}
const WALKED_FRAMES = 36
/** What game.gd calls the scripts of docs/godot.md, in their order. */
const MANUAL = ['gunner', 'level', 'body', 'spawner', 'plain']

const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'))

/** Each frame of the fight and its sounds, as the web's adapters play it. */
async function fightOnTheWeb(folder: string) {
  const arts = {}
  for (const name of ['hero', 'sword', 'gem', 'spark']) {
    const data = readJson(folder, `${name}.json`)
    arts[name] = { data, page: await readPicture(join(folder, data.pages[0].image)) }
  }
  const [effects, sounds] = [[], []]
  const host = {
    find: (_, name) => arts[name],
    playSound: (_, sound) => sounds.push(basename(sound)),
    spawn(spawn) {
      effects.push(new PlayingEffect(spawn, host))
      effects.at(-1).update(spawn.lateMs)
    },
  }
  const actors = FIGHT.stances.map(({ direction, flipX, ...place }) => {
    const actor = new Actor(arts.hero, host, place, () => shifted(IDENTITY, place.x, place.y))
    actor.animator.setDirection(direction)
    actor.flipX = flipX
    actor.graph.trigger('attack')
    return actor
  })
  const layersOf = (actor) => {
    const placed = (side) => actor.attachedLayers(side).map((layer) => ({ ...layer, from: actor.placed }))
    const own = { art: arts.hero, pose: actor.animator.pose, transform: mirroredIf(actor.flipX, IDENTITY) }
    return [...placed('behind'), { ...own, from: actor.placed }, ...placed('front')]
  }
  const pictures = Array.from({ length: FIGHT.frames }, () => {
    for (const each of [...effects, ...actors]) each.update(FRAME_MS)
    const picture = createImage(FIGHT.size.width, FIGHT.size.height)
    for (const layer of [...actors.flatMap(layersOf), ...effects.flatMap((effect) => effect.layers())]) {
      const { art, pose, transform, from = { x: 0, y: 0 } } = layer
      const image = art.data.images[pose.image]
      const { a, b, c, d, tx, ty } = shifted(pictureTransform(pose, transform), image.offsetX, image.offsetY)
      drawImage(picture, art.page, image, [a, b, c, d, tx + from.x, ty + from.y], [1, 1, 1, 1])
    }
    return picture
  })
  return { pictures, sounds }
}

function armedMap() {
  const shape = { kind: 'sprite', file: '/game/hero.sprite.json', animation: 'slash1', flipX: true } as const
  const layers = [createObjectLayer({ name: 'guards', objects: [createObject({ id: 'guard', x: 24, y: 20, shape })] })]
  const map = createMap(undefined, { bounds: { x: 0, y: 0, width: 3, height: 2 }, layers })
  return { 'level.map.json': serializeDocument(map, '/game/level.map.json'), ...swordsmanFiles() }
}

function driftingKeep() {
  const { 'keep.world.json': world, ...others } = filesIn(`${FIXTURES}/v2/acting`)
  const drifting = mapValues(others, (text) => text.replace('"parallax": {"x":1', '"parallax": {"x":0.5'))
  return { 'keep.world.json': world, ...drifting }
}

test(
  'an exported game plays sprites, maps, worlds and the manual’s code',
  { skip: !hasGodot, timeout: 600_000 },
  async () => {
    const [project, pictures] = [temporaryFolder(), temporaryFolder()]
    const godot = ['--format', 'godot']
    await exportInto(project, temporaryFolder(sampleFiles()), ...godot, '--runtime', 'gdscript')
    await exportInto(join(project, 'fight'), join(temporaryFolder(swordsmanFiles()), 'hero.sprite.json'))
    await exportInto(join(project, 'armed'), armedMap(), ...godot)
    await exportInto(pictures, armedMap(), '--format', 'png')
    await exportInto(join(project, 'keep'), `${FIXTURES}/v2/acting/keep.world.json`, ...godot)
    await exportInto(join(project, 'drifting'), driftingKeep(), ...godot)
    const scripts = [...readFileSync(inProject('docs/godot.md'), 'utf8').matchAll(/```gdscript\n([^`]+)```/g)]
    expect(scripts).toHaveLength(MANUAL.length)
    for (const [at, [, code]] of scripts.entries()) writeFileSync(join(project, `${MANUAL[at]}.gd`), code)

    const task = { ...FIGHT, pictures, walkedFrames: WALKED_FRAMES }
    const printed = await runPackedTask(project, 'game.gd', task, 1000 / FRAME_MS)
    const { fight, lagging, sparring, placed, world, standIns, cues, parallax, manual } = JSON.parse(printed.pop())
    const differing = async (file: string, ours) => differingPixels(await readGodotPicture(join(pictures, file)), ours)

    const onTheWeb = await fightOnTheWeb(join(project, 'fight'))
    for (const [frame, picture] of onTheWeb.pictures.entries())
      expect.soft(await differing(`${frame}.png`, picture), `frame ${frame}`).toBe(0)
    expect(onTheWeb.sounds).toHaveLength(6)
    expect.soft(fight).toEqual({ sounds: onTheWeb.sounds, nodesLeft: 3 })
    expect
      .soft(lagging)
      .toEqual([
        ['slash1', 1000],
        ['swing', 900, '(98.0, 47.0)', 'hit', '[P: (86.0, 44.0), S: (12.0, 4.0)]'],
        ['start', 'cancel', 800],
        ['end', 'cancel', 700],
        ['idle', 700],
        98,
        ['slash1', 250],
        ['swing', 150, '(96.0, 47.0)', 'hit', '[P: (84.0, 44.0), S: (12.0, 4.0)]'],
        ['start', 'cancel', 50],
        ['end', 'cancel', 0],
      ])

    const bout = [
      [1, false, 400, 0],
      [1, true, 400, 4],
      [8, 4, 'idle'],
    ]
    expect.soft(sparring).toEqual([bout, bout])

    expect.soft(await differing('placed.png', await readPicture(join(pictures, 'level.png')))).toBe(0)
    expect.soft(placed).toEqual({ heard: ['swing'], position: '(24.0, 20.0)' })

    const [keep, gate, vault] = ['keep', 'gate', 'vault'].map((name) => readJson(project, `keep/${name}.json`))
    const play = new Playthrough(keep, { gate, vault })
    play.update(WALKED_FRAMES * FRAME_MS, { move: 1 })
    const lift = play.offsetOf(vault.layers[0].objects.find(({ id }) => id === 'lift'))
    expect(lift.x).toBeGreaterThan(0)
    expect.soft(world).toEqual({
      room: 'vault',
      feet: [expect.closeTo(play.body.drawX, 3), expect.closeTo(128 + play.body.drawY, 3)],
      layer: 'vault/things',
      rooms: [false, true],
      objects: [false, false, true],
      lift: [expect.closeTo(lift.x, 3), expect.closeTo(lift.y, 3)],
      restarted: [true, true, false],
    })

    const nothing = ['00000000', '00000000']
    expect.soft(standIns).toEqual([nothing, ['f2d94eff', '16181dff'], nothing])
    expect.soft(cues).toEqual(['hurt', 'slash1'])
    expect.soft(parallax).toEqual([['gate'], ['vault'], ['gate']])

    // The sample's hero has no graph, and the manual's script plays no animation.
    expect
      .soft(manual)
      .toEqual({ player: ['run', 'left'], body: [true, true, 192], plain: ['shell', 'shake', 'reloading'] })
    expect.soft(new Set(printed)).toEqual(new Set(['A shell leaves (19.0, -21.0)', 'Reached chest', 'tank has {  }']))
  },
)
