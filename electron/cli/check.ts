import type { Command } from 'commander'
import { isEqual, uniq, uniqWith } from 'es-toolkit'
import { unlessFailed, type Problem } from '#shared/base/problems'
import { itemWarnings } from '#shared/check/checkBehaviors'
import { checkCombos } from '#shared/check/checkCombos'
import { checkDocuments, type CheckReport } from '#shared/check/checkDocuments'
import { t } from '#shared/messages/translate'
import { playerIn, rootMotionsOf, type RootMotion } from '#shared/playtest/rootMotion'
import type { NamedDocument } from '#shared/project/documents'
import type { LoadedDocument } from '../io/DocumentLoader'
import { problemsOf } from '../io/documentProblems'
import { Documents } from '../io/Documents'
import { rememberFiles } from '../io/MovedFiles'
import { createNodeHost } from '../io/nodeHost'
import { openToPlay, type OpenedSources } from '../sources/openSources'
import { Scratch } from '../sources/Scratch'
import { parsePaths } from './terminal/options'
import { shown, type Terminal } from './terminal/Terminal'

export function addCheck(program: Command, terminal: Terminal): void {
  program
    .command('check')
    .description(t('cli.check'))
    .argument('<source...>', t('cli.source'), parsePaths)
    .option('--strict', t('cli.strict'))
    .action((sources: string[], { strict = false }: { strict?: boolean }) => check(sources, strict, terminal))
}

async function check(sources: string[], strict: boolean, terminal: Terminal): Promise<void> {
  const scratch = new Scratch()
  const host = createNodeHost(terminal.progress(t('cli.checking')))
  const documents = new Documents(host)
  const settings = { options: {}, update: false, ...scratch.unpacking, confirm: terminal.confirmFolder }
  const combos: CheckReport['tests'] = []
  async function open(): Promise<OpenedSources> {
    const all = await openToPlay(sources, settings, documents)
    // A world is exported with its rooms, so it is checked with them.
    const rooms = await Promise.all(all.opened.map((document) => documents.roomsOf(document)))
    all.opened = uniq([...all.opened, ...rooms.flatMap((each) => [...each.values()])])
    for (const document of all.opened) {
      all.problems.push(...(await problemsOf(document, documents)))
      all.problems.push(...(await lackingItems(document, documents)))
      const openOpponent = async (file: string): Promise<NamedDocument> => documents.resolve(await documents.open(file))
      const { problems, tests } = await checkCombos(await documents.resolve(document), openOpponent)
      all.problems.push(...problems)
      combos.push(...tests)
    }
    await rememberFiles(all.opened)
    return all
  }
  const { opened, problems: faults } = await open().finally(() => scratch.remove())
  const asPlayed = opened.map(async (each) => ({
    ...(each.content.kind === 'map' ? await documents.resolve(each) : each),
    playable: await documents.playableOf(each),
    motions: await playerMotions(each, documents),
  }))
  const { problems, tests, goalsReached } = checkDocuments(await Promise.all(asPlayed), host.progress)

  const judged = (problem: Problem): Problem => ({ ...scratch.explain(problem), ...(strict && { severity: 'error' }) })
  terminal.report(uniqWith([...faults, ...problems], isEqual).map(judged))
  const passed = tests.filter((test) => test.passed).length
  const summary = t('check.summary', { documents: opened.length, passed, tests: tests.length, goalsReached })
  const comboCounts = { passed: combos.filter((test) => test.passed).length, tests: combos.length }
  const lines = combos.length > 0 ? [summary, t('combat.summary', comboCounts)] : [summary]
  const listed = [...tests, ...combos].map((test) => ({ ...test, file: shown(test.file) }))
  terminal.finish({ ok: !terminal.failed, tests: listed, goalsReached }, lines)
}

async function playerMotions(document: LoadedDocument, documents: Documents): Promise<RootMotion[] | undefined> {
  const { content: map } = document
  const playable = map.kind === 'map' && map.tests && (await documents.playableOf(document))
  const player = playable && playerIn(playable, map)
  if (!player) return []
  const sprite = (await unlessFailed(documents.follow(document, player.sprite)))?.content
  return sprite?.kind === 'sprite' ? rootMotionsOf(sprite) : undefined
}

async function lackingItems(document: LoadedDocument, documents: Documents): Promise<Problem[]> {
  const { name, file, content } = await documents.resolve(document)
  if (content.kind !== 'map') return []
  const played = (await documents.playableOf(document))?.map(({ map }) => map)
  return played ? itemWarnings(content, played, file ?? name) : []
}
