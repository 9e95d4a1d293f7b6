import type { Command } from 'commander'
import { InputError, warning } from '#shared/base/problems'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { playableMap } from '#shared/playtest/playable'
import { Prover } from '#shared/playtest/reach/findReach'
import { describeGoal, describeReach, describeSurface, routeTo, type Reach } from '#shared/playtest/reach/reach'
import { isStaggered } from '#shared/runtime/projection'
import { Documents } from '../io/Documents'
import { createNodeHost } from '../io/nodeHost'
import { openSources } from '../sources/openSources'
import { Scratch } from '../sources/Scratch'
import { parsePath } from './terminal/options'
import type { Terminal } from './terminal/Terminal'

/** Every route starts at the spawn, so on a very long map they add up to more JSON than a reader could parse. */
const MAX_STEPS = 5_000_000

export function addReach(program: Command, terminal: Terminal): void {
  program
    .command('reach')
    .description(t('reach.command'))
    .argument('<map>', t('reach.mapArgument'), parsePath)
    .action((source: string) => reachOf(source, terminal, program.opts().json === true))
}

async function reachOf(source: string, terminal: Terminal, withRoutes: boolean): Promise<void> {
  const map = await openMap(source, terminal)
  if (!map) return terminal.finish({}, [])
  if (isStaggered(map)) throw new InputError(source, 'orientation.cannotBePlayed')
  const reach = terminal.follow(t('cli.searching'), new Prover().prove(playableMap(map)))
  if (!reach) throw new InputError(source, 'reach.noSpawn')
  if (reach.cutShort) terminal.report([warning(source, 'reach.cutShort')])
  if (withRoutes) return terminal.finish(toJson(reach, source), [])
  terminal.finish({}, [
    describeReach(reach),
    ...reach.goals.map((goal) => describeGoal(reach, goal)),
    ...reach.surfaces.map((surface) => describeSurface(reach, surface)),
  ])
}

/** Undefined when the source could not be read, which has been reported. */
async function openMap(source: string, terminal: Terminal): Promise<GameMap | undefined> {
  const scratch = new Scratch()
  const documents = new Documents(createNodeHost(terminal.progress(t('cli.importing'))))
  const settings = { options: {}, update: false, ...scratch.unpacking, confirm: terminal.confirmFolder }
  const { opened, problems } = await openSources([source], settings, documents).finally(() => scratch.remove())
  const resolved = await Promise.all(opened.map((document) => documents.resolve(document)))
  const maps = resolved.flatMap(({ name, content }) => (content.kind === 'map' ? { name, content } : []))
  terminal.report([...problems, ...opened.flatMap((each) => each.problems)].map((problem) => scratch.explain(problem)))
  if (terminal.failed) return undefined
  if (maps.length === 0) throw new InputError(source, 'reach.notAMap')
  if (maps.length > 1)
    throw new InputError(source, 'reach.manyMaps', { names: maps.map(({ name }) => name).join(', ') })
  return maps[0]?.content
}

function toJson(reach: Reach, source: string): object {
  let steps = 0
  const surfaces = reach.surfaces.map((surface) => {
    const { row, fromColumn, toColumn, verdict } = surface
    const route = routeTo(reach, surface)
    if ((steps += route.length) > MAX_STEPS) throw new InputError(source, 'reach.tooManySteps', { most: MAX_STEPS })
    return { row, fromColumn, toColumn, reachable: verdict !== 'noRoute', deadEnd: verdict === 'deadEnd', route }
  })
  const goals = reach.goals.map((goal) => {
    const { id, name, area, reached } = goal
    return { id, name, ...area, reachable: reached, route: routeTo(reach, goal) }
  })
  return { spawn: reach.spawn, body: reach.body, surfaces, goals, cutShort: reach.cutShort }
}
