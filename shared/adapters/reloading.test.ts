import { expect, test } from 'vitest'
import { AnimationGraph, Animator, Playthrough } from '../runtime/index'
import { reloadAnimator, reloadGraph, reloadPlaythrough } from './reloading'

function animation(name: string, durations: number[], more = {}, direction = 'right', motion?: number[]) {
  const directions = [{ name: direction, frames: durations.map(() => ({ image: 0, pivot: [0, 0], motion })) }]
  return { name, mode: 'loop', reverse: false, speed: 1, durations, notifies: [], directions, ...more }
}

const sprite = (animations, graph?) => ({ name: 'hero', pages: [], images: [], animations, graph })

function heardFrom(animator: Animator) {
  const heard: string[] = []
  for (const type of ['notify', 'rangeStart', 'rangeEnd'] as const)
    animator.on(type, ({ name }) => heard.push(`${type} ${name}`))
  return heard
}

test('an animator keeps its time, fires no notify again, pairs its ranges, and takes up new motion', () => {
  const notifies = (range: string) => [
    { name: 'step', frame: 0 },
    { name: range, frame: 0, lastFrame: 0 },
  ]
  const animator = new Animator(sprite([animation('run', [100, 100], { notifies: notifies('old') })]))
  const heard = heardFrom(animator)
  animator.play('run')
  animator.update(60)
  reloadAnimator(
    animator,
    sprite([animation('idle', [1]), animation('run', [80], { notifies: notifies('new') }, 'right', [8, 0])]),
  )
  animator.update(10)
  expect(heard).toEqual(['notify step', 'rangeStart old', 'rangeEnd old', 'rangeStart new'])
  expect([animator.animation.name, animator.timeMs, animator.motionX]).toEqual(['run', 70, 1])
})

test('one that has ended stays at the end, and one whose animation and direction are gone plays the first', () => {
  const animator = new Animator(sprite([animation('die', [100], { mode: 'once' })]))
  animator.setDirection('right')
  animator.play('die')
  animator.update(500)
  reloadAnimator(animator, sprite([animation('die', [100, 900], { mode: 'once' })]))
  expect([animator.ended, animator.frame]).toEqual([true, 1])
  reloadAnimator(animator, sprite([animation('idle', [10, 10], {}, 'down')]))
  animator.update(15)
  expect([animator.animation.name, animator.direction.name, animator.frame]).toEqual(['idle', 'down', 1])
})

test('a graph follows its new transitions, with the parameters that the game has set', () => {
  const animations = [animation('idle', [100]), animation('run', [100])]
  const before = sprite(animations, { start: 'idle', parameters: { gone: 1, speed: 0, tuned: 1 } })
  const graph = new AnimationGraph(new Animator(before))
  graph.set('speed', 5)
  graph.set('gone', 2)
  graph.update(10)
  const transitions = [{ to: 'run', when: [{ parameter: 'speed', op: '>', value: 1 }] }]
  reloadAnimator(graph.animator, sprite(animations, { start: 'idle', parameters: { speed: 0, tuned: 2 }, transitions }))
  reloadGraph(graph, before)
  graph.update(10)
  expect([graph.animator.animation.name, graph.save().parameters]).toEqual(['run', { speed: 5, tuned: 2 }])
})

test('a trigger that is waiting outlasts a reload, unless it is gone', () => {
  const animations = [animation('idle', [100]), animation('slash', [100])]
  const rules = { start: 'idle', triggers: { attack: {} }, transitions: [{ to: 'slash', trigger: 'attack' }] }
  const before = sprite(animations, { ...rules, triggers: { attack: {}, gone: {} } })
  const graph = new AnimationGraph(new Animator(before))
  graph.update(10)
  graph.trigger('attack')
  graph.trigger('gone')
  reloadAnimator(graph.animator, sprite(animations, rules))
  reloadGraph(graph, before)
  graph.update(10)
  expect(graph.animator.animation.name).toBe('slash')
})

const pickup = (id: string, x: number) => ({
  id,
  x,
  y: 0,
  width: 4,
  height: 16,
  behavior: { kind: 'pickup', gives: id },
})

function room(name: string, objects, spawnX = 8) {
  const size = { width: 8, height: 2, tileWidth: 16, tileHeight: 16, collision: ['........', '########'] }
  return { name, ...size, spawn: { x: spawnX, y: 16 }, body: { width: 4 }, layers: [{ type: 'objects', objects }] }
}

test('a playthrough knows what it took by id, respawns at a spawn that moved, and starts over without its room', () => {
  const play = new Playthrough(room('hall', [pickup('key', 8)]))
  play.update(100, { move: 1 })
  const { x } = play.body
  const [gem, key] = [pickup('gem', 100), pickup('key', 8)]
  reloadPlaythrough(play, room('hall', [gem, key], 40), {})
  expect([play.body.x, play.items, play.isGone(key), play.isGone(gem)]).toEqual([x, ['key'], true, false])
  expect(play.save().respawn.x).toBe(40)
  reloadPlaythrough(play, room('yard', [], 70), {})
  expect([play.room, play.body.x, play.items]).toEqual(['yard', 70, ['key']])
})
