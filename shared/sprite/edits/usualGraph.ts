// The graph that most characters need, from the names of their animations.

import { isNotNil, partition, uniq, without } from 'es-toolkit'
import { BODY_PARAMETERS } from '../../adapters/steering'
import { groupBy, namesOf } from '../../base/collections'
import { compareNaturally, findNamed } from '../../base/names'
import type { Operator, ParameterValue } from '../../runtime/spriteData'
import { graphOf, isThenPlay, leaves, sourcesOf } from '../graph'
import { posesIn } from '../lookup'
import type { Sprite, Transition } from '../model'
import { guessActions, guessAnimations, moveNameOf, namesTheAir, type MotionAnimations } from '../motionNames'
import { CANCEL_RANGE } from './cancelRange'
import { addParameter, addTransition, editGraph, freeId, withCancelRange, withTrigger } from './graph'

export const GAME_VIEWS = ['platformer', 'topDown'] as const
export type GameView = (typeof GAME_VIEWS)[number]

type Test = [parameter: keyof typeof BODY_PARAMETERS, op: Operator, value: ParameterValue]

/** A transition, by names. */
interface Link extends Pick<Transition, 'from' | 'to' | 'trigger' | 'during' | 'atEnd'> {
  when?: Test[]
  /** It is tested before all others, and its trigger does not wait. */
  interrupts?: boolean
}

/** The animations that it moves in. */
interface Stances {
  idle: string
  ground: string[]
  air: string[]
}

interface Options {
  /** In place of the guesses. */
  chosen?: MotionAnimations
  /** No attacks, hurt or death. */
  movesOnly?: boolean
}

/** Adds the usual transitions, except where the sprite's own say what happens already. */
export function withUsualGraph(sprite: Sprite, view: GameView, { chosen, movesOnly }: Options = {}): Sprite {
  const played = sprite.animations.filter((animation) => posesIn(animation).length > 0)
  const guessed = chosen ?? guessAnimations(namesOf(played))
  const { idle, run, dash } = guessed
  if (idle === undefined) return sprite
  const motions = view === 'topDown' ? { idle, run, dash } : { ...guessed, idle }
  const { links: moving, stances } = movingLinks(motions)
  const others = movesOnly ? [] : without(namesOf(played), ...Object.values(motions))
  const repeating = played.filter(
    ({ name, mode }) => mode === 'once' && [idle, run, motions.climb, motions.wallSlide].includes(name),
  )
  const links: Link[] = [
    ...hurtingLinks(others, namesOf(played), idle),
    ...actingLinks(others, stances),
    ...moving,
    ...repeating.map(({ name }) => ({ from: [name], to: name, atEnd: true })),
  ]
  const [returning, rest] = partition(links, ({ to, atEnd }) => to === idle && atEnd === true)
  const returns = { from: returning.flatMap(({ from = [] }) => from), to: idle, atEnd: true }
  const linked = [...rest, returns].reduce((now, link) => withLink(now, link, sprite), sprite)
  return editGraph(linked, ({ start }) => ({ start: sprite.graph ? start : idOf(sprite, idle) }))
}

/** No two of their conditions hold together, so each may lead from all the other motions. */
function movingLinks(motions: MotionAnimations & { idle: string }): { links: Link[]; stances: Stances } {
  const { idle, run = idle, climb } = motions
  const [jump, fall] = [motions.jump ?? motions.fall, motions.fall ?? motions.jump]
  const air = without(uniq([jump, fall].filter(isNotNil)), idle, run)
  const land = [idle, run, jump, fall, climb].includes(motions.land) ? undefined : motions.land
  const plain = [idle, run, jump, fall, land, climb]
  const [dash, wallSlide] = [motions.dash, motions.wallSlide].map((name) => (plain.includes(name) ? undefined : name))
  const all = uniq([...plain, dash, wallSlide].filter(isNotNil))

  const free: Test[] = []
  if (dash !== undefined) free.push(['dashing', '==', false])
  if (wallSlide !== undefined) free.push(['wallSliding', '==', false])
  const standing = [...free]
  if (jump !== undefined) standing.push(['grounded', '==', true])
  if (climb !== undefined) standing.push(['climbing', '==', false])
  const still: Test[] = run === idle ? standing : [...standing, ['speed', '<=', 0]]
  const flying: Test[] = [...free, ['grounded', '==', false]]
  const into = (to: string | undefined, when: Test[], sources = all): Link[] =>
    to === undefined ? [] : [{ from: without(sources, to), to, when }]

  const links = [
    ...into(dash, [['dashing', '==', true]]),
    ...into(wallSlide, [['wallSliding', '==', true]]),
    ...into(climb, [['climbing', '==', true]]),
    ...(jump === fall
      ? into(jump, flying)
      : [...into(jump, [...flying, ['vy', '<', 0]]), ...into(fall, [...flying, ['vy', '>=', 0]])]),
    ...(run === idle ? [] : into(run, [...standing, ['speed', '>', 0]])),
    ...into(land, still, air),
    ...into(idle, still, land === undefined ? all : without(all, land, ...air)),
    ...(land === undefined ? [] : [{ from: [land], to: idle, atEnd: true }]),
  ]
  return { links, stances: { idle, ground: uniq([idle, run, land].filter(isNotNil)), air } }
}

function hurtingLinks(candidates: string[], all: string[], idle: string): Link[] {
  const { hurt, death } = guessActions(candidates)
  const dying = death === undefined ? [] : [{ to: death, trigger: 'die', interrupts: true }]
  if (hurt === undefined) return dying
  // Each hit of a combo starts the flinch again, which a transition from any state would not do.
  const sources = death === undefined ? [undefined, [hurt]] : [without(all, death)]
  const flinches = sources.map((from) => ({ from, to: hurt, trigger: 'hit', interrupts: true }))
  return [...dying, ...flinches, { from: [hurt], to: idle, atEnd: true }]
}

/** Animations that differ only by a number are one combo. The plainest attack has the trigger `attack`. */
function actingLinks(candidates: string[], { idle, ground, air }: Stances): Link[] {
  const { attacks, dodges } = guessActions(candidates)
  const [aerial, grounded] = partition(attacks, (name) => air.length > 0 && namesTheAir(name))
  const moves = (names: string[], from: string[], firstTrigger?: string): Link[] =>
    [...groupBy(names, moveNameOf)].flatMap(([move, steps], index) => {
      const trigger = (index === 0 ? firstTrigger : undefined) ?? move
      const combo = steps.toSorted(compareNaturally)
      const entries = combo.map((to, step): Link => {
        const before = combo[step - 1]
        return before === undefined ? { from, to, trigger } : { from: [before], to, trigger, during: CANCEL_RANGE }
      })
      return [...entries, { from: combo, to: idle, atEnd: true }]
    })
  return [
    ...moves(grounded, aerial.length > 0 ? ground : [...ground, ...air], 'attack'),
    ...moves(aerial, air, 'attack'),
    ...moves(dodges, ground),
  ]
}

function idOf({ animations }: Sprite, name: string): string {
  return animations.find((each) => each.name === name)?.id ?? ''
}

/** From those of its sources that had no such way out in the `original`. */
function withLink(sprite: Sprite, link: Link, original: Sprite): Sprite {
  const { trigger: triggerName, during, atEnd, when: tests = [], interrupts } = link
  const withInputs = tests.reduce(
    (now, [name]) => (findNamed(graphOf(now).parameters, name) ? now : addParameter(now, name, BODY_PARAMETERS[name])),
    triggerName === undefined ? sprite : withTrigger(sprite, triggerName, interrupts ? 0 : undefined),
  )
  const { parameters, triggers, transitions } = graphOf(withInputs)
  const trigger = triggerName === undefined ? undefined : findNamed(triggers, triggerName)?.id
  const when = tests.map(([name, op, value]) => ({ parameter: findNamed(parameters, name)?.id ?? '', op, value }))
  const ends = { from: link.from?.map((name) => idOf(sprite, name)), to: idOf(sprite, link.to) }

  const own = graphOf(original).transitions
  const rivals = own.filter((each) => {
    if (atEnd) return isThenPlay(each)
    if (trigger === undefined) return each.to === ends.to && each.when !== undefined
    return each.trigger === trigger || (each.trigger !== undefined && each.to === ends.to)
  })
  const wanted = sourcesOf(sprite, ends)
  const sources = wanted.filter((id) => !rivals.some((rival) => leaves(rival, id)))
  if (sources.length === 0) return sprite

  const id = freeId(transitions, 'transition', JSON.stringify([ends.to, trigger, atEnd, tests]))
  const from = sources.length < wanted.length ? sources : ends.from
  const transition = { id, from, to: ends.to, trigger, during, atEnd, when: when.length > 0 ? when : undefined }
  const ranged = during === undefined ? withInputs : sources.reduce(withCancelRange, withInputs)
  return addTransition(ranged, transition, interrupts ? transitions.length - own.length : Infinity)
}
