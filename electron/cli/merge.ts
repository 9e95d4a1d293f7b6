import { realpathSync } from 'node:fs'
import type { Command } from 'commander'
import { toProblem } from '#shared/base/problems'
import type { Versions } from '#shared/document/merge'
import { t } from '#shared/messages/translate'
import { installDriver } from '../io/git/driver'
import { mergeFiles } from '../io/git/mergeFiles'
import { fromNative } from '../io/nativePaths'
import { writeAtomically } from '../io/writeAtomically'
import { parsePath } from './terminal/options'
import type { Terminal } from './terminal/Terminal'

export function addMerge(program: Command, terminal: Terminal): void {
  const command = program
    .command('merge')
    .description(t('merge.about'))
    .argument('[base]', t('merge.base'), parsePath)
    .argument('[ours]', t('merge.oursFile'), parsePath)
    .argument('[theirs]', t('merge.theirsFile'), parsePath)
    .argument('[name]', t('merge.name'), parsePath)
    .option('--install', t('merge.install'))
  command.action(() => {
    const [base, ours, theirs, name] = command.processedArgs as (string | undefined)[]
    const { install } = command.opts<{ install?: boolean }>()
    if (install && base === undefined) return setUp(terminal)
    if (install || !base || !ours || !theirs) return command.error(t('merge.usage'))
    return merge({ base, ours, theirs }, name ?? ours, terminal)
  })
}

async function merge(files: Versions<string>, name: string, terminal: Terminal): Promise<void> {
  try {
    const { text, problems } = await mergeFiles(files, name)
    await writeAtomically(files.ours, text)
    terminal.report(problems)
  } catch (error) {
    const problem = toProblem(error, name)
    terminal.report([{ ...problem, file: problem.file || name }])
  }
  terminal.finish({ ok: !terminal.failed }, [])
}

/** By its whole path, since git may be run from a program whose PATH has neither Node nor Framefall. */
async function setUp(terminal: Terminal): Promise<void> {
  const [, script = ''] = process.argv
  const folder = await installDriver(fromNative(), [
    fromNative(process.execPath),
    fromNative(realpathSync(script)),
    'merge',
  ])
  terminal.finish({ repository: folder }, [t('merge.installed', { folder })])
}
