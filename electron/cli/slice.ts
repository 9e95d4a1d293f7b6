import type { Command } from 'commander'
import { ImageLoader } from '#shared/codecs/imageLoader'
import { sliceSheetWithOthers } from '#shared/imaging/slicing/sliceSheet'
import type { Slicing } from '#shared/imaging/slicing/slicing'
import { t } from '#shared/messages/translate'
import { createNodeHost } from '../io/nodeHost'
import { parsePath, toImportOptions, withSlicingFlags, type SlicingFlags } from './terminal/options'
import type { Terminal } from './terminal/Terminal'

interface Flags extends SlicingFlags {
  tiles?: boolean
}

export function addSlice(program: Command, terminal: Terminal): void {
  const command = program.command('slice').description(t('cli.slice')).argument('<image>', t('cli.image'), parsePath)
  withSlicingFlags(command)
    .option('--tiles', t('cli.tiles'))
    .action((file: string, flags: Flags) => slice(file, flags, terminal))
}

async function slice(file: string, flags: Flags, terminal: Terminal): Promise<void> {
  const host = createNodeHost(terminal.progress(t('cli.slicing')))
  const image = await new ImageLoader(host).image({ file })
  const slicings = sliceSheetWithOthers(image, file, { ...toImportOptions(flags), tiles: flags.tiles }, host.progress)
  const [best, ...others] = slicings
  const { grid, frames, colorKey, sure } = best
  const guesses = slicings.flatMap((slicing) => slicing.grid ?? [])
  const rows = frames.map(({ x, y, width, height }, index) => `${index}: ${x},${y} ${width}x${height}`)
  const doubts = sure ? [] : [t('cli.unsure'), ...others.map((other) => `  ${summaryOf(other)}`)]
  terminal.finish({ grid, colorKey: colorKey ?? null, frames, guesses, sure }, [summaryOf(best), ...rows, ...doubts])
}

function summaryOf({ grid, frames: { length: count } }: Slicing): string {
  if (!grid) return t('cli.noGrid', { count })
  const [margin = '', spacing = ''] = [grid.margin, grid.spacing].map(({ x, y }) => `${x}x${y}`)
  return t('cli.onGrid', { count, cell: `${grid.width}x${grid.height}`, margin, spacing })
}
