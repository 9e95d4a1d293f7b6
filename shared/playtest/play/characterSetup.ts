import { hasBodyParameter, type Cues } from '../../adapters/steering'
import { namesOf } from '../../base/collections'
import { findName, findNamed } from '../../base/names'
import { MOTIONS, type MapPlayer } from '../../map/model'
import type { PlayerData } from '../../runtime/mapData'
import type { GraphData } from '../../runtime/spriteData'
import { compileSprite, type CompiledSprite } from '../../sprite/compile'
import { withUsualGraph } from '../../sprite/edits/usualGraph'
import { graphOf } from '../../sprite/graph'
import { posesIn } from '../../sprite/lookup'
import type { Sprite } from '../../sprite/model'
import { guessAnimations, guessDash, type MotionAnimations } from '../../sprite/motionNames'
import { rootMotionsOf, type RootMotion } from '../rootMotion'

/** A sprite as a map plays it. */
export interface CharacterSetup extends CompiledSprite, Cues {
  graph: GraphData
  facesLeft: boolean
  /** The names of the sprite's own notifies. A graph that is made on the fly may add a range. */
  notifies: Set<string>
  keys: ActionKey[]
  rootMotions: RootMotion[]
}

export interface ActionKey {
  /** A `KeyboardEvent.code`. */
  key: string
  kind: 'animation' | 'trigger'
  name: string
  /** One of the map's `bindings`. */
  isBound: boolean
}

/** Under the right hand, and away from the painting tools' keys. */
export const OFFERED_KEYS = [
  ...Array.from('JKUIHNMQ', (letter) => `Key${letter}`),
  ...Array.from('1234567890', (digit) => `Digit${digit}`),
]

/** Whether its own graph follows the body, so that nothing is guessed. */
export function followsBody(sprite: Sprite): boolean {
  return hasBodyParameter(graphOf(sprite).parameters)
}

/** Undefined for a sprite with nothing to show. A dash animation is guessed only if the body `dashes`. */
export function characterSetupOf(
  sprite: Sprite,
  player: Omit<MapPlayer, 'sprite'>,
  topDown: boolean,
  dashes = false,
): CharacterSetup | undefined {
  const chosen = chooseAnimations(playedNames(sprite), player.animations, dashes)
  if (chosen.idle === undefined) return undefined
  // A game whose graph knows nothing of the body plays the motions by name, and this stands in for that code.
  const options = { chosen, movesOnly: sprite.graph !== undefined }
  const played = followsBody(sprite) ? sprite : withUsualGraph(sprite, topDown ? 'topDown' : 'platformer', options)
  const { graph = { start: chosen.idle, transitions: [] }, ...compiled } = compileSprite(played)
  return {
    ...compiled,
    graph,
    facesLeft: player.facesLeft ?? false,
    climb: chosen.climb,
    land: followsBody(sprite) || topDown || isReached(graph, chosen.land) ? undefined : chosen.land,
    dashTrigger: findName(Object.keys(graph.parameters ?? {}), 'dashing')
      ? undefined
      : guessDash(Object.keys(graph.triggers ?? {})),
    notifies: new Set(sprite.animations.flatMap(({ notifies }) => namesOf(notifies))),
    keys: actionKeysOf(sprite, graph, player),
    rootMotions: rootMotionsOf(sprite),
  }
}

/** The same for a map's export. `sprite` is the one that it was made from. */
export function compilePlayer(setup: CharacterSetup, sprite: Sprite, name: string): PlayerData {
  const { graph, animations, facesLeft, keys, climb, land, dashTrigger } = setup
  const ranges = animations.map((animation) => {
    const own = namesOf(findNamed(sprite.animations, animation.name)?.notifies ?? [])
    return [animation.name, animation.notifies.filter((notify) => !own.includes(notify.name))] as const
  })
  const triggers = keys.filter(({ kind }) => kind === 'trigger')
  return {
    sprite: name,
    ...(facesLeft && { facesLeft }),
    keys: Object.fromEntries(triggers.map((trigger) => [trigger.key, trigger.name])),
    ...(!followsBody(sprite) && { guessed: { graph, ranges: Object.fromEntries(ranges) } }),
    climb,
    land,
    dashTrigger,
  }
}

function isReached({ start, transitions }: GraphData, name: string | undefined): boolean {
  return name === start || transitions.some(({ to }) => to === name)
}

/** A binding that is named like one of the sprite's own triggers fires that. Each other trigger gets a key that is free. */
function actionKeysOf(sprite: Sprite, graph: GraphData, player: Omit<MapPlayer, 'sprite'>): ActionKey[] {
  const { bindings = [], triggerKeys = {} } = player
  const bound = bindings.map(({ key, animation }): ActionKey => {
    const trigger = findNamed(graphOf(sprite).triggers, animation)
    return { key, kind: trigger ? 'trigger' : 'animation', name: trigger?.name ?? animation, isBound: true }
  })
  const unbound = Object.keys(graph.triggers ?? {}).filter((name) => !findNamed(bound, name))
  const wanted = new Map(Object.entries(triggerKeys).filter(([name]) => unbound.includes(name)))
  const free = OFFERED_KEYS.filter((key) => ![...bound.map((each) => each.key), ...wanted.values()].includes(key))
  // What is pressed most gets the nearest keys, and being hit or killed comes last.
  const isMishap = (name: string): number => Number(name === 'hit' || name === 'die')
  const offered = unbound
    .toSorted((a, b) => isMishap(a) - isMishap(b))
    .flatMap((name): ActionKey[] => {
      const key = wanted.get(name) ?? free.shift()
      return key === undefined ? [] : [{ key, kind: 'trigger', name, isBound: false }]
    })
  return [...bound, ...offered]
}

/** The user's choices over the guesses. A choice that the sprite no longer has is guessed again. */
export function chooseAnimations(
  names: string[],
  chosen: MapPlayer['animations'] = {},
  dashes = false,
): MotionAnimations {
  const animations = guessAnimations(names)
  const dash = dashes ? guessDash(names) : undefined
  if (dash !== undefined) animations.dash = dash
  for (const motion of MOTIONS) {
    const name = chosen[motion]
    if (name === null) delete animations[motion]
    else if (name !== undefined) animations[motion] = findName(names, name) ?? animations[motion]
  }
  return animations
}

/** The names of the animations that have something to show. */
export function playedNames({ animations }: Sprite): string[] {
  return namesOf(animations.filter((animation) => posesIn(animation).length > 0))
}
