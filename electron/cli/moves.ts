import type { Command } from 'commander'
import { InputError } from '#shared/base/problems'
import { ATTACK_TIMES, attacksOf, type Attack } from '#shared/combat/frameData'
import { formatAdvantage, formatTime, type TimeUnit } from '#shared/combat/verdict'
import { t } from '#shared/messages/translate'
import { compileSprite } from '#shared/sprite/compile'
import { Documents } from '../io/Documents'
import { createNodeHost } from '../io/nodeHost'
import { openSources } from '../sources/openSources'
import { Scratch } from '../sources/Scratch'
import { parsePath } from './terminal/options'
import type { Terminal } from './terminal/Terminal'

export function addMoves(program: Command, terminal: Terminal): void {
  program
    .command('moves')
    .description(t('combat.command'))
    .argument('<sprite>', t('combat.spriteArgument'), parsePath)
    .option('--ticks', t('combat.ticksOption'))
    .action((source: string, { ticks }: { ticks?: boolean }) => listMoves(source, ticks ? 'ticks' : 'ms', terminal))
}

async function listMoves(source: string, unit: TimeUnit, terminal: Terminal): Promise<void> {
  const scratch = new Scratch()
  const documents = new Documents(createNodeHost(terminal.progress(t('cli.importing'))))
  const settings = { options: {}, update: false, ...scratch.unpacking, confirm: terminal.confirmFolder }
  const { opened, problems } = await openSources([source], settings, documents).finally(() => scratch.remove())
  terminal.report([...problems, ...opened.flatMap((each) => each.problems)].map((problem) => scratch.explain(problem)))
  if (terminal.failed) return terminal.finish({}, [])
  const sprites = opened.filter(({ content }) => content.kind === 'sprite')
  if (sprites.length > 1)
    throw new InputError(source, 'combat.manySprites', { names: sprites.map(({ name }) => name).join(', ') })
  const sprite = sprites[0] && (await documents.resolve(sprites[0])).content
  if (sprite?.kind !== 'sprite') throw new InputError(source, 'combat.notASprite')
  const moves = attacksOf(compileSprite(sprite).animations)
  terminal.finish(
    { moves: moves.map(({ advantageMs: _advantageMs, ...timing }) => timing) },
    moves.length > 0 ? tableOf(moves, unit) : [t('combat.noMoves')],
  )
}

/** The name is last, so that its width does not matter. */
function tableOf(moves: Attack[], unit: TimeUnit): string[] {
  const headings = [...ATTACK_TIMES, 'advantageMs' as const].map((column) => t(`combat.column_${column}`))
  const line = (cells: string[], name: string): string =>
    [...cells.map((cell) => ' '.repeat(Math.max(9 - widthOf(cell), 0)) + cell), ` ${name}`].join(' ')
  return [
    line(headings, t(`combat.movesIn_${unit}`)),
    ...moves.map((move) =>
      line(
        [...ATTACK_TIMES.map((key) => formatTime(move[key], unit)), formatAdvantage(move.advantageMs, unit)],
        move.name,
      ),
    ),
  ]
}

/** A terminal gives Hangul two columns. */
function widthOf(text: string): number {
  return text.replace(/\p{Script=Hangul}/gu, '  ').length
}
