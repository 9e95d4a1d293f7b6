import { describe, expect, it } from 'vitest'
import { brawler, move, stunning } from '#testing/sprites/brawler'
import { lettered, played } from '#testing/sprites/lettered'
import { parseDocument, serializeDocument } from '../../project/documents'
import { compileSprite } from '../compile'
import type { Sprite } from '../model'
import { openReviews } from '../reconcile/reviews'
import { mergeInto } from './mergeInto'
import { joinAnimations, takeAnimations } from './regroup'
import { joinAsDirections, splitByDirection } from './regroupDirections'

const FILE = '/art/a.sprite.json'
const SPARK = { file: '/art/spark.sprite.json', animation: 'burst' }
const saved = (sprite: Sprite) => parseDocument('sprite', serializeDocument(sprite, FILE), FILE) as Sprite

/** `run` shows a and b. `hit` shows c and d, and has one of every kind of work. */
function worked(hitSettings = {}): Sprite {
  const sprite = lettered('abcd')
  const [run] = sprite.animations
  const [a, b, c, d] = run.frames
  const armed = { ...c, poses: [{ ...c.poses[0], sockets: [{ id: 's', name: 'hand', x: 1, y: 1, angle: 0 }] }] }
  const notifies = [{ id: 'n', name: 'swish', frame: 'd', effect: SPARK }]
  const lost = { id: 'e', poses: [{ ...d.poses[0], slice: 'e' }] }
  return {
    ...sprite,
    typesFile: '/art/game.types.json',
    animations: [
      { ...run, frames: [a, b] },
      { ...run, id: 'hit', name: 'hit', frames: [armed, d], notifies, ...hitSettings },
    ],
    attachments: [{ socket: 'hand', file: '/art/sword.sprite.json' }],
    strays: [{ id: 'o', source: 'sheet', animation: 'hit', frame: lost, after: 'd', notifies: [], slices: [] }],
    reviews: [
      { id: 'm', kind: 'match', slice: 'd', was: {} },
      { id: 'i', kind: 'inherited', animation: 'hit', frame: 'c' },
    ],
    graph: {
      parameters: [],
      triggers: [{ id: 't', name: 'attack' }],
      transitions: [{ id: 'x', to: 'hit', trigger: 't' }],
    },
  }
}

function expectWorkOn(sprite: Sprite, name: string) {
  const { id, frames, notifies } = sprite.animations.find((each) => each.name === name)!
  expect(notifies).toMatchObject([{ effect: SPARK }])
  expect(sprite.strays).toMatchObject([{ animation: id, after: frames.at(-1)?.id, source: sprite.sources.at(-1)?.id }])
  expect(openReviews(sprite).map(({ kind }) => kind)).toEqual(['match', 'inherited'])
  expect(sprite).toMatchObject({ attachments: [{ socket: 'hand' }], typesFile: '/art/game.types.json' })
}

describe('the work on an animation', () => {
  const other = lettered('ab', [], '/art/other.png')

  it('comes along when its sprite is merged into another', () => {
    const graph = { parameters: [], triggers: [{ id: 'own', name: 'Attack' }], transitions: [] }
    const merged = saved(mergeInto({ ...other, graph }, worked()))
    expectWorkOn(merged, 'hit')
    const [, run, hit] = merged.animations
    expect(merged.graph).toMatchObject({ ...graph, transitions: [{ from: [run.id], to: hit.id, trigger: 'own' }] })
  })

  it('moves with it, and does not stay behind', () => {
    const { taken, rest } = takeAnimations(worked(), ['hit'])
    expectWorkOn(saved(mergeInto(other, taken)), 'hit')
    expect([rest?.strays, rest?.reviews, rest?.graph?.transitions]).toEqual([undefined, undefined, []])
  })

  it('follows it into the animation that it is joined to', () => {
    const joined = saved(joinAnimations(worked(), ['run', 'hit']))
    expectWorkOn(joined, 'run')
    expect(joined.graph?.transitions).toMatchObject([{ to: 'run' }])
  })
})

it('drops the transition between two parts that are joined', () => {
  const graph = { parameters: [], triggers: [], transitions: [{ id: 'x', from: ['run'], to: 'hit', atEnd: true }] }
  expect(joinAnimations({ ...worked(), graph }, ['run', 'hit']).graph).toBeUndefined()
})

it.each([
  [{ defaultDurationMs: 40 }, [100, 100, 40, 40], 3],
  [{ speed: 4 }, [100, 100, 25, 25], 3],
  [{ reverse: true }, [100, 100, 100, 100], 2],
])('plays a joined part that had %o as it played before', (settings, durations, frame) => {
  expect(played(joinAnimations(worked(settings), ['run', 'hit']))).toMatchObject({ durations, notifies: [{ frame }] })
})

it('a combo test goes on to the animation that its moves are joined into', () => {
  const combos = [
    { id: 'chain', moves: ['idle', 'jab', 'cross'], distance: 9 },
    { id: 'twice', moves: ['cross', 'cross'], distance: 9 },
  ]
  expect(joinAnimations({ ...brawler(), combos }, ['jab', 'cross']).combos?.map(({ moves }) => moves)).toEqual([
    ['idle', 'jab'],
    ['jab', 'jab'],
  ])
})

describe('animations that are joined as directions', () => {
  const joined = joinAsDirections(brawler(move('jab', '..Xc'), move('cross', '..X.', stunning(9))), ['jab', 'cross'])

  it('keep the hit data that only a later one had', () => {
    expect(compileSprite(joined).animations[1].directions[1].frames[2].boxes?.[1].payload).toEqual(stunning(9))
  })

  it('lose the transition between them, which would restart the whole', () => {
    expect(joined.graph?.transitions.filter(({ from, to }) => from?.includes(to))).toEqual([])
  })

  it('are each left as the whole was, once they are split again', () => {
    const { transitions } = compileSprite(splitByDirection(joined, 'jab')).graph!
    expect(transitions.find(({ atEnd }) => atEnd)?.from).toEqual(['jab_jab', 'jab_cross'])
  })
})
