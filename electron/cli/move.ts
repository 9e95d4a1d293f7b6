import { existsSync } from 'node:fs'
import type { Command } from 'commander'
import { basename, join } from 'pathe'
import { hasExtension, MEDIA_EXTENSIONS, SOURCE_EXTENSIONS } from '#shared/base/extensions'
import { foldName } from '#shared/base/names'
import { commonFolder, holdsEverything } from '#shared/base/paths'
import { InputError, isError } from '#shared/base/problems'
import type { MoveReport } from '#shared/ipc/requests'
import { t } from '#shared/messages/translate'
import type { FileMove } from '#shared/project/moves'
import { loggedPlaceOf } from '../io/fileHistory'
import { kindOf } from '../io/listFiles'
import { finishMoves } from '../io/moves/journal'
import { moveFiles, repairLinks } from '../io/moves/moveFiles'
import { fromNative } from '../io/nativePaths'
import { createNodeHost } from '../io/nodeHost'
import { outermostWorkspaceOf, unmarkedWorkspaceOf } from '../io/workspace'
import { whileWriting } from '../sources/interruptions'
import { parsePath } from './terminal/options'
import { shown, type Terminal } from './terminal/Terminal'

/** Before any command, since half a move would look like missing files. */
export function finishKilledMoves(program: Command, terminal: Terminal): void {
  program.hook('preAction', async (_, { args }) => {
    const problems = await finishMoves([fromNative(), ...args.map((text) => fromNative(text))])
    const error = problems.find(isError)
    if (error) throw InputError.from(error)
    terminal.report(problems)
  })
}

export function addMove(program: Command, terminal: Terminal): void {
  program
    .command('move')
    .description(t('move.command'))
    .usage('[options] <from>... <to>')
    .argument('<path...>', t('move.paths'), (text: string, before?: string[]) => [...(before ?? []), parsePath(text)])
    .action(async (paths: string[], _, command: Command) => {
      const moves = await movesOf(paths, /[/\\]$/.test(command.args.at(-1) ?? ''))
      const report = await whileWriting(() =>
        move(moves ?? command.error(`${t('cli.error')}: ${t('move.usage')}`), terminal),
      )
      terminal.report(report.problems)
      const moved = report.moves.map(({ from, to }) => ({ from: shown(from), to: shown(to) }))
      const repaired = report.repaired.map((file) => shown(file))
      const lines = moved.map(({ from, to }) => `${from} → ${to}`)
      terminal.finish({ moved, repaired }, [
        ...lines,
        t(repaired.length > 0 ? 'move.repaired' : 'move.repairedNone', { count: repaired.length }),
      ])
    })
}

/** As `mv` reads them: into the last if that is a folder, and otherwise to that name. Undefined for a wrong call. */
async function movesOf(paths: string[], endsInSlash: boolean): Promise<[FileMove, ...FileMove[]] | undefined> {
  const [first, ...others] = paths.slice(0, -1)
  const last = paths.at(-1)
  if (first === undefined || last === undefined) return undefined
  const into = (from: string): FileMove => ({ from, to: join(last, basename(from)) })
  const isFolder = (await kindOf(last)) === 'folder'
  if (others.length > 0) return isFolder || endsInSlash ? [into(first), ...others.map(into)] : undefined
  const hasGone = !existsSync(first) && !hasExtension(first, [...MEDIA_EXTENSIONS, ...SOURCE_EXTENSIONS])
  // `move art Art`, or `move art pictures` after that was done by hand, does not mean into that folder.
  const isItself = foldName(first) === foldName(last) || (isFolder && hasGone && !existsSync(into(first).to))
  return [(isFolder || endsInSlash) && !isItself ? into(first) : { from: first, to: last }]
}

async function move(moves: [FileMove, ...FileMove[]], terminal: Terminal): Promise<MoveReport> {
  const workspace = workspaceFor(moves[0])
  const host = createNodeHost(terminal.progress(t('move.moving')))
  if (moves.some(({ from, to }) => existsSync(from) || !existsSync(to))) return moveFiles(workspace, moves, host)
  // Running a move again, as after a kill, is no error.
  return repairLinks(workspace, moves, host, { mustMend: moves.some(({ from, to }) => loggedPlaceOf(from) !== to) })
}

function workspaceFor({ from, to }: FileMove): string {
  const workspace = outermostWorkspaceOf(from) ?? unmarkedWorkspaceOf(from, fromNative()) ?? commonFolder([from, to])
  if (holdsEverything(workspace)) throw new InputError(from, 'move.noWorkspace')
  return workspace
}
