import { Command, CommanderError } from 'commander'
import { toProblem } from '#shared/base/problems'
import { setLanguage, t, type MessageKey } from '#shared/messages/translate'
import manifest from '../../package.json' with { type: 'json' }
import { addAccept } from './accept'
import { addCheck } from './check'
import { addExport } from './export'
import { addImport } from './import'
import { addMerge } from './merge'
import { addMove, finishKilledMoves } from './move'
import { addMoves } from './moves'
import { addReach } from './reach'
import { addSlice } from './slice'
import { parsePath } from './terminal/options'
import { Terminal, type Streams } from './terminal/Terminal'
import { addUnpack } from './unpack'

const EXIT = { success: 0, badInput: 1, wrongCall: 2 }

/** The headings that Commander writes in `--help`. */
const HEADINGS: Record<string, MessageKey> = {
  'Usage:': 'cli.usage',
  'Arguments:': 'cli.arguments',
  'Options:': 'cli.options',
  'Global Options:': 'cli.globalOptions',
  'Commands:': 'cli.commands',
}

export function followLocale(): void {
  // Of all that knows the locale, this is the quickest to start.
  if (new Intl.PluralRules().resolvedOptions().locale.startsWith('ko')) setLanguage('ko')
}

/** Runs one call, and gives its exit status. */
export async function run(args: string[], streams: Streams): Promise<number> {
  // Known before parsing, so that even a wrong call answers in JSON.
  const terminal = new Terminal(streams, args.includes('--json'))
  try {
    await createProgram(terminal, streams).parseAsync(args, { from: 'user' })
  } catch (error) {
    if (!(error instanceof CommanderError)) {
      terminal.report([toProblem(error, '')])
      terminal.finish({}, [])
    } else if (error.exitCode !== 0) {
      terminal.refuseCall(error.code === 'commander.help' ? t('cli.noCommand') : error.message)
      return EXIT.wrongCall
    }
  }
  return terminal.failed ? EXIT.badInput : EXIT.success
}

function createProgram(terminal: Terminal, { stdout, stderr }: Streams): Command {
  const program = new Command('framefall')
    .description(t('cli.about'))
    .version(manifest.version, '-V, --version', t('cli.version'))
    .helpOption('-h, --help', t('cli.help'))
    .helpCommand('help [command]', t('cli.help'))
    .option('--json', t('cli.json'))
    .option('--allow-folder <dir>', t('trust.allowFolder'), (text) => terminal.allowedFolders.push(parsePath(text)))
    .configureHelp({ showGlobalOptions: true, styleTitle: translateHeading })
    .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: (text) => stderr.write(text) })
    .showHelpAfterError(t('cli.seeHelp'))
    .exitOverride()
  for (const add of [
    addSlice,
    addImport,
    addExport,
    addMove,
    addUnpack,
    addCheck,
    addAccept,
    addMoves,
    addReach,
    addMerge,
  ])
    add(program, terminal)
  finishKilledMoves(program, terminal)
  return program
}

function translateHeading(heading: string): string {
  const key = HEADINGS[heading]
  return key ? t(key) : heading
}
