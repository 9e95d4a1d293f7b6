import { areaOf, type Size } from '#shared/base/geometry'
import type { RuntimeLanguage } from '#shared/document/exportOptions'
import { t } from '#shared/messages/translate'
import type { ExportFormat } from '#shared/pipeline/export/exportDocuments'
import type { PreviewFile } from '#shared/pipeline/export/exportPreview'

const FORMAT_NAMES = new Map<string, string>(
  Object.entries({
    framefall: 'Framefall JSON',
    phaser: 'Phaser',
    pixi: 'PixiJS',
    aseprite: 'Aseprite JSON',
    godot: 'Godot 4 SpriteFrames',
    gif: 'GIF',
    tmj: 'Tiled JSON (TMJ)',
    tmx: 'Tiled XML (TMX)',
    png: 'PNG',
  } satisfies Record<ExportFormat, string>),
)

export const RUNTIME_NAMES: Record<RuntimeLanguage, string> = { js: 'JavaScript', csharp: 'C#', cpp: 'C++' }

/** A document may name a format that this version lacks. */
export function formatName(format: string): string {
  return FORMAT_NAMES.get(format) ?? format
}

export function describeBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`
  const [amount, unit] = bytes < 1024 ** 2 ? [bytes / 1024, 'KB'] : [bytes / 1024 ** 2, 'MB']
  return `${amount.toFixed(amount < 10 ? 1 : 0)} ${unit}`
}

export function describeSize({ width, height }: Size): string {
  return `${width} × ${height}`
}

export function fillPercent(pages: NonNullable<PreviewFile['page']>[]): number {
  return Math.round((100 * pages.reduce((sum, page) => sum + page.filledPixels, 0)) / totalArea(pages))
}

export function describeFill(page: NonNullable<PreviewFile['page']>): string {
  return t('export.filled', { percent: fillPercent([page]) })
}

export function totalArea(pages: Size[]): number {
  return pages.reduce((sum, page) => sum + areaOf(page), 0)
}
