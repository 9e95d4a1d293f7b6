import { readdirSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { temporaryFolder } from '#testing/files'
import {
  aseprite,
  cel,
  dwords,
  layer,
  linkedCel,
  slice,
  string,
  tags,
  userData,
  words,
} from '#testing/formats/aseprite'
import { host } from '#testing/host'
import { drawn } from '#testing/images'
import { importSprite } from '#testing/sprites/importSprite'
import { ImageLoader } from '../../codecs/imageLoader'
import { hashImage } from '../../imaging/trim'
import { compileSprite } from '../../sprite/compile'

async function open(frames: number[][][], name = 'hero.aseprite') {
  const folder = temporaryFolder({ [name]: aseprite(frames, { width: 8, height: 8 }) })
  const imported = await importSprite(`${folder}/${name}`)
  return { ...imported, animations: compileSprite(imported.sprite).animations }
}

const dot = cel(0, drawn('r'))

describe('importing an Aseprite file', () => {
  it('makes one loop of a file without tags, whatever its extension, with slices that load their frames', async () => {
    const { sprite, animations, warnings } = await open([[layer(), dot], [cel(0, drawn('b'))]], '용사.PNG')
    expect(animations).toMatchObject([{ name: '용사', mode: 'loop', durations: [10, 20] }])
    expect(warnings).toEqual([])
    const pictures = await Promise.all(sprite.slices.map(({ picture }) => new ImageLoader(host).picture(picture)))
    expect(pictures.map(hashImage)).toEqual(sprite.slices.map(({ hash }) => hash))
    expect(pictures[0]).not.toEqual(pictures[1])
  })

  it.each([
    [0, 0, 'loop', false, [10, 20, 30]],
    [1, 0, 'loop', true, [10, 20, 30]],
    [2, 0, 'pingpong', false, [10, 20, 30]],
    [3, 0, 'pingpong', true, [10, 20, 30]],
    [1, 1, 'once', true, [10, 20, 30]],
    [2, 1, 'once', false, [10, 20, 30]],
    [0, 2, 'once', false, [10, 20, 30, 10, 20, 30]],
    [1, 2, 'once', false, [30, 20, 10, 30, 20, 10]],
    [2, 2, 'once', false, [10, 20, 30, 20, 10]],
    [3, 3, 'once', false, [30, 20, 10, 20, 30, 20, 10]],
    [0, 60_000, 'loop', false, [10, 20, 30]],
  ])('plays a tag of direction %i, repeated %i times', async (direction, repeat, mode, reverse, durations) => {
    const { animations } = await open([[tags({ name: 'a', from: 0, to: 2, direction, repeat })], [], []])
    expect(animations).toMatchObject([{ mode, reverse, durations }])
  })

  it('tells tags apart, and reports what it cannot keep', async () => {
    const list = tags(
      { name: 'Run', from: 1, to: 1 },
      { name: 'run', from: 1, to: 9 },
      { name: 'gone', from: 5, to: 6 },
    )
    const { animations, warnings } = await open([[layer({ type: 2, blend: 99 }), userData('note'), list], []])
    expect(animations.map(({ name }) => name)).toEqual(['Run', 'run 2'])
    const lost = ['TagEmpty', 'Untagged', 'TagRenamed', 'ExternalTileset', 'BlendMode', 'LayerData']
    expect(warnings).toEqual(lost.map((key) => `import.ase${key}`))
  })

  it("makes notifies of tags' and cels' user data, once for a held cel", async () => {
    const properties: [string, number[]][] = [
      ['damage', words(4, -3)],
      ['__proto__', [...words(0x12), ...dwords(1), ...string('at'), ...words(0x0e), ...dwords(1, -2)]],
      ['list', [...words(0x11), ...dwords(2), ...words(0, 1), 1, ...words(0x0d), ...string('검')]],
    ]
    const list = tags({ name: 'on', from: 0, to: 3 }, { name: 'back', from: 0, to: 1, direction: 1 })
    const { animations } = await open([
      [layer({ name: 'hit', flags: 0 }), list, userData(''), userData('turn'), dot, userData('step')],
      [linkedCel(0, 0)],
      [dot, userData('', properties)],
      [linkedCel(0, 0)],
    ])
    const fired = animations.map(({ notifies }) => notifies.map(({ name, frame }) => `${name}@${frame}`).join(' '))
    expect(fired).toEqual(['step@0 hit@2 step@3', 'turn@1 step@1'])
    const payload = '{"damage":-3,"__proto__":{"at":{"x":1,"y":-2}},"list":[true,"검"]}'
    expect(JSON.stringify(animations[0].notifies[1].payload)).toBe(payload)
  })

  it('makes boxes, the pivot and sockets of slices, key by key', async () => {
    const hand = slice('hand', [1, 5, 1, 2, 2, 1, 0], [2, 0, 0, 0, 0, 0, 0])
    const pivot = slice('Pivot', [0, 2, 6, 1, 1, 0, 1], [2, 3, 6, 1, 1, 0, 1])
    const { animations } = await open([[hand, userData('sword'), pivot], [], []])
    const poses = animations[0].directions[0].frames
    expect(poses.map(({ pivot, boxes }) => `${pivot.join()} ${boxes?.length}`)).toEqual(['2,7 1', '2,7 2', '3,7 1'])
    expect(poses[1].boxes?.[0]).toEqual({ name: 'hand', x: 3, y: -6, width: 2, height: 2, payload: { text: 'sword' } })
    expect(poses[1].sockets).toEqual([{ name: 'hand', x: 4, y: -6, angle: 0 }])
  })

  it('keeps the ids of an animation and its notifies when a frame is inserted', async () => {
    const idsWith = async (inserted: number[][][]) => {
      const first = [layer(), tags({ name: 'a', from: 0, to: 9 })]
      const [{ id, notifies }] = (await open([first, ...inserted, [dot, userData('hit')]])).sprite.animations
      return [id, notifies[0].id]
    }
    expect(await idsWith([[]])).toEqual(await idsWith([]))
  })

  it.skipIf(!hasCorpus)('imports every real file', async () => {
    for (const name of readdirSync(corpusPath('aseprite')).filter((name) => name.endsWith('.aseprite'))) {
      expect((await importSprite(corpusPath('aseprite', name))).sprite.animations).not.toEqual([])
    }
    const { animations } = (await importSprite(corpusPath('aseprite/tags3.aseprite'))).sprite
    const played = animations.map(({ name, mode, reverse }) => `${name} ${mode} ${reverse}`)
    expect(played).toEqual(['forward loop false', 'reverse loop true', 'pingpong pingpong false'])
  })
})
