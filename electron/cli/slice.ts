import type { Command } from 'commander'
import { ImageLoader } from '#shared/codecs/imageLoader'
import { sliceSheet } from '#shared/imaging/slicing/sliceSheet'
import { t } from '#shared/messages/translate'
import { createNodeHost } from '../io/nodeHost'
import { parsePath, toImportOptions, withSlicingFlags, type SlicingFlags } from './terminal/options'
import type { Terminal } from './terminal/Terminal'

export function addSlice(program: Command, terminal: Terminal): void {
  const command = program.command('slice').description(t('cli.slice')).argument('<image>', t('cli.image'), parsePath)
  withSlicingFlags(command).action((file: string, flags: SlicingFlags) => slice(file, flags, terminal))
}

async function slice(file: string, flags: SlicingFlags, terminal: Terminal): Promise<void> {
  const host = createNodeHost(terminal.progress(t('cli.slicing')))
  const image = await new ImageLoader(host).image({ file })
  const { grid, frames, colorKey } = sliceSheet(image, file, toImportOptions(flags), host.progress)
  const count = frames.length
  const summary = grid
    ? t('cli.onGrid', {
        count,
        cell: `${grid.width}x${grid.height}`,
        margin: `${grid.margin.x}x${grid.margin.y}`,
        spacing: `${grid.spacing.x}x${grid.spacing.y}`,
      })
    : t('cli.noGrid', { count })
  const rows = frames.map(({ x, y, width, height }, index) => `${index}: ${x},${y} ${width}x${height}`)
  terminal.finish({ grid: grid ?? null, colorKey: colorKey ?? null, frames }, [summary, ...rows])
}
