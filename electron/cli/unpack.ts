import type { Command } from 'commander'
import { dirname } from 'pathe'
import { InputError } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { isConfigFile } from '#shared/project/workspace/config'
import { kindOf } from '../io/listFiles'
import { emptyReport, unpackArchive, type UnpackOptions, type UnpackReport } from '../io/unpack/unpackArchive'
import { unpackWorkspace } from '../io/unpack/unpackWorkspace'
import { whileWriting } from './terminal/interruptions'
import { parsePath } from './terminal/options'
import { shown, type Terminal } from './terminal/Terminal'

interface UnpackFlags {
  out?: string
  update?: boolean
}

export function addUnpack(program: Command, terminal: Terminal): void {
  program
    .command('unpack')
    .description(t('cli.unpack'))
    .argument('[workspace|zip]', t('cli.unpackSource'), parsePath)
    .option('-o, --out <dir>', t('cli.unpackOut'), parsePath)
    .option('--update', t('cli.update'))
    .action(async (source: string | undefined, flags: UnpackFlags, command: Command) => {
      print(await unpack(source ?? parsePath('.'), flags, command, terminal), terminal)
    })
}

async function unpack(source: string, flags: UnpackFlags, command: Command, terminal: Terminal): Promise<UnpackReport> {
  const options = (): UnpackOptions => ({ update: flags.update, progress: terminal.progress(t('cli.unpacking')) })
  const kind = await kindOf(source)
  if (kind === null) return { ...emptyReport(), errors: [new InputError(source, 'files.missing').problem] }
  if (kind === 'file' && !isConfigFile(source)) {
    const out = flags.out ?? command.error(`${t('cli.error')}: ${t('cli.zipNeedsOut')}`)
    return whileWriting(() => unpackArchive(source, out, options()))
  }
  if (flags.out !== undefined) command.error(`${t('cli.error')}: ${t('cli.workspaceTakesNoOut')}`)
  const folder = kind === 'file' ? dirname(source) : source
  return whileWriting(() => unpackWorkspace(folder, { ...options(), confirm: terminal.confirmFolder }))
}

function print({ written, present, differs, errors }: UnpackReport, terminal: Terminal): void {
  terminal.report(errors)
  terminal.finish({ written: written.map(shown), present: present.map(shown), differs: differs.map(shown) }, [
    ...differs.map((file) => `${shown(file)}: ${t('unpack.kept')}`),
    t('cli.unpacked', { written: written.length, present: present.length, differs: differs.length }),
  ])
}
