import type { Command } from 'commander'
import { mapValues } from 'es-toolkit'
import { dirname } from 'pathe'
import { describeProblem, InputError } from '#shared/base/problems'
import type { UnpackReport } from '#shared/ipc/requests'
import { t } from '#shared/messages/translate'
import { isConfigFile } from '#shared/project/workspace/config'
import { kindOf } from '../io/listFiles'
import { emptyReport, unpackArchive, unsureNamesWarning } from '../io/unpack/unpackArchive'
import type { UnpackOptions } from '../io/unpack/Unpacking'
import { unpackWorkspace } from '../io/unpack/unpackWorkspace'
import { whileWriting } from '../sources/interruptions'
import { parsePath } from './terminal/options'
import { shown, type Terminal } from './terminal/Terminal'

interface UnpackFlags {
  out?: string
  update?: boolean
  encoding?: string
}

export function addUnpack(program: Command, terminal: Terminal): void {
  program
    .command('unpack')
    .description(t('cli.unpack'))
    .argument('[workspace|zip]', t('cli.unpackSource'), parsePath)
    .option('-o, --out <dir>', t('cli.unpackOut'), parsePath)
    .option('--update', t('cli.update'))
    .option('--encoding <name>', t('cli.encoding'))
    .action(async (source: string | undefined, flags: UnpackFlags, command: Command) => {
      print(await unpack(source ?? parsePath('.'), flags, command, terminal), terminal)
    })
}

async function unpack(source: string, flags: UnpackFlags, command: Command, terminal: Terminal): Promise<UnpackReport> {
  const options = (): UnpackOptions => ({
    update: flags.update,
    encoding: flags.encoding,
    progress: terminal.progress(t('cli.unpacking')),
  })
  const kind = await kindOf(source)
  if (kind === null) return emptyReport([new InputError(source, 'files.missing').problem])
  if (kind === 'file' && !isConfigFile(source)) {
    const out = flags.out ?? command.error(`${t('cli.error')}: ${t('cli.zipNeedsOut')}`)
    return whileWriting(() => unpackArchive(source, out, options()))
  }
  if (flags.out !== undefined) command.error(`${t('cli.error')}: ${t('cli.workspaceTakesNoOut')}`)
  const folder = kind === 'file' ? dirname(source) : source
  return whileWriting(() => unpackWorkspace(folder, { ...options(), confirm: terminal.confirmFolder }))
}

function print({ written, present, removed, differs, kept, unsure, errors }: UnpackReport, terminal: Terminal): void {
  terminal.report([...unsure.map(unsureNamesWarning), ...errors])
  const lists = mapValues({ written, present, removed, differs }, (files) => files.map(shown))
  terminal.finish(lists, [
    ...kept.map((problem) => describeProblem({ ...problem, file: shown(problem.file) })),
    ...(removed.length > 0 ? [t('unpack.removed', { count: removed.length })] : []),
    t('cli.unpacked', { written: written.length, present: present.length, differs: differs.length }),
  ])
}
