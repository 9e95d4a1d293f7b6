import type { Command } from 'commander'
import { isEqual, uniq, uniqWith } from 'es-toolkit'
import { InputError, isError, warning, type Problem } from '#shared/base/problems'
import { decodeText } from '#shared/base/text/decodeText'
import { isRecord, parseJson } from '#shared/base/text/parseJson'
import { exportTypeOf } from '#shared/convert/format'
import type { Host } from '#shared/host/host'
import type { RouteStep } from '#shared/map/testModel'
import { t } from '#shared/messages/translate'
import { roomCalled } from '#shared/playtest/actors'
import { playableMap, type Playable } from '#shared/playtest/playable'
import { Prover } from '#shared/playtest/reach/findReach'
import {
  describeGoal,
  describePickup,
  describeShortcut,
  describeSlack,
  describeSoftLock,
  describeSurface,
  notablePickups,
  notableSoftLocks,
  summarize,
  surfacesOf,
  type Proof,
} from '#shared/playtest/reach/proof'
import { routeTo, type FloorSpan, type ObjectReach, type RouteEnd } from '#shared/playtest/reach/reach'
import { isStaggered } from '#shared/runtime/projection'
import type { LoadedDocument } from '../io/DocumentLoader'
import { problemsOf } from '../io/documentProblems'
import { Documents } from '../io/Documents'
import { createNodeHost } from '../io/nodeHost'
import { openToPlay } from '../sources/openSources'
import { Scratch } from '../sources/Scratch'
import { parsePath } from './terminal/options'
import type { Terminal } from './terminal/Terminal'

/** Every route starts at the spawn, so on a very long map they add up to more JSON than a reader could parse. */
const MAX_STEPS = 5_000_000

interface Level {
  playable: Playable
  /** The one that was asked for, unless that was a whole world. */
  room?: string
}

export function addReach(program: Command, terminal: Terminal): void {
  program
    .command('reach')
    .description(t('reach.command'))
    .argument('<map-or-world>', t('reach.mapArgument'), parsePath)
    .action((source: string) => reachOf(source, terminal, program.opts().json === true))
}

async function reachOf(source: string, terminal: Terminal, withRoutes: boolean): Promise<void> {
  const scratch = new Scratch()
  const level = await openLevel(source, terminal, scratch).finally(() => scratch.remove())
  if (!level) return terminal.finish({}, [])
  const { playable, room } = level
  const [start] = playable
  if (playable.some(({ map }) => isStaggered(map))) throw new InputError(source, 'orientation.cannotBePlayed')
  const reach = terminal.follow(t('cli.searching'), new Prover().prove(playable))
  if (!reach) throw new InputError(source, start.id ? 'reach.noSpawnInStart' : 'reach.noSpawn', { name: start.name })
  if (reach.cutShort) terminal.report([warning(source, 'reach.cutShort')])
  const proof = { playable, reach }
  if (withRoutes) terminal.finish(toJson(proof, room, source), [])
  else terminal.finish({}, toLines(proof, surfacesOf(proof, room)))
}

/** Undefined when the source could not be read, which has been reported. */
async function openLevel(source: string, terminal: Terminal, scratch: Scratch): Promise<Level | undefined> {
  const documents = new Documents(createNodeHost(terminal.progress(t('cli.importing'))))
  const settings = { options: {}, update: false, ...scratch.unpacking, confirm: terminal.confirmFolder }
  const { opened, problems } = await openToPlay([source], settings, documents)
  const report = (all: Problem[]): void => terminal.report(all.map((problem) => scratch.explain(problem)))
  report([...problems, ...opened.flatMap((each) => each.problems)])
  if (terminal.failed) return undefined

  const document = await onlyLevel(opened, documents, source)
  const world = (await documents.worldOf(document)) ?? document
  const played = uniq([document, world, ...(await documents.roomsOf(world)).values()])
  const faults = (await Promise.all(played.map((each) => problemsOf(each, documents)))).flat().filter(isError)
  // A room that is missing, or a door that leads nowhere, explains the answer and does not prevent it.
  report(uniqWith(faults, isEqual).map((fault) => ({ ...fault, severity: 'warning' })))
  const playable = await documents.playableOf(document)
  if (!playable) throw new InputError(source, 'reach.noStartRoom')
  if (document.content.kind !== 'map') return { playable }
  const name = world === document ? await exportedNameOf(document, documents.host) : undefined
  if (name) return { playable: playableMap(playable[0].map, name), room: name }
  return { playable, room: roomCalled(playable, document.name).name }
}

/** A playthrough calls an exported map by the name in it, which need not be its file's. */
async function exportedNameOf({ file, source }: LoadedDocument, host: Host): Promise<string | undefined> {
  if (file !== null || !source || (await host.kindOf(source)) !== 'file') return undefined
  const bytes = await host.read(source)
  if (exportTypeOf(bytes) !== 'map') return undefined
  const json = parseJson(decodeText(bytes, source), source)
  return isRecord(json) && typeof json.name === 'string' ? json.name : undefined
}

/** A world stands for its rooms. */
async function onlyLevel(opened: LoadedDocument[], documents: Documents, source: string): Promise<LoadedDocument> {
  const rooms = new Set<LoadedDocument>()
  for (const each of opened) for (const room of (await documents.roomsOf(each)).values()) rooms.add(room)
  const levels = opened.filter((each) => ['map', 'world'].includes(each.content.kind) && !rooms.has(each))
  const [only, other] = levels
  if (!only) throw new InputError(source, 'reach.notAMap')
  if (other) throw new InputError(source, 'reach.manyMaps', { names: levels.map(({ name }) => name).join(', ') })
  return only
}

function toLines(proof: Proof, surfaces: FloorSpan[]): string[] {
  const { reach } = proof
  return [
    summarize(surfaces),
    ...reach.goals.flatMap((goal) => [
      describeGoal(proof, goal),
      ...(goal.hardestJump ? [`  ${describeSlack(proof, goal.hardestJump)}`] : []),
    ]),
    ...reach.shortcuts.map((shortcut) => describeShortcut(proof, shortcut)),
    ...notableSoftLocks(reach).map((softLock) => describeSoftLock(proof, softLock)),
    ...notablePickups(reach).map((pickup) => describePickup(proof, pickup)),
    ...surfaces.map((surface) => describeSurface(proof, surface)),
  ]
}

function toJson({ playable, reach }: Proof, onlyRoom: string | undefined, source: string): object {
  let steps = 0
  function routeOf(end: RouteEnd): RouteStep[] {
    const route = routeTo(reach, end)
    if ((steps += route.length) > MAX_STEPS) throw new InputError(source, 'reach.tooManySteps', { most: MAX_STEPS })
    return route
  }
  function surfaceJson(surface: FloorSpan): object {
    const { room, row, fromColumn, toColumn, verdict, needs } = surface
    const [reachable, deadEnd] = [verdict !== 'noRoute', verdict === 'deadEnd']
    const parts = surface.parts?.map(surfaceJson)
    return { room, row, fromColumn, toColumn, reachable, deadEnd, needs, route: routeOf(surface), parts }
  }
  function objectJson(object: ObjectReach): object {
    const { room, id, name, area, reached, needs } = object
    return { room, id, name, ...area, reachable: reached, needs, route: routeOf(object) }
  }
  return {
    start: playable[0].name,
    spawn: reach.spawn,
    body: reach.body,
    surfaces: reach.surfaces.filter(({ room }) => onlyRoom === undefined || room === onlyRoom).map(surfaceJson),
    goals: reach.goals.map((goal) => {
      const { slackMs = null, ...jump } = goal.hardestJump ?? {}
      return { ...objectJson(goal), slackMs, hardestJump: goal.hardestJump ? jump : null }
    }),
    pickups: reach.pickups.map((pickup) => ({ ...objectJson(pickup), gives: pickup.gives })),
    softLocks: reach.softLocks.map((softLock) => {
      const { room, x, y, items } = softLock
      return { room, x, y, items, route: routeOf(softLock) }
    }),
    shortcuts: reach.shortcuts.map((shortcut) => {
      const { room, id, without } = shortcut
      return { room, id, without, route: routeOf(shortcut) }
    }),
    cutShort: reach.cutShort,
  }
}
