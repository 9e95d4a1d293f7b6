import { sumBy } from 'es-toolkit'
import { areaOf, type Size } from '#shared/base/geometry'
import type { RuntimeLanguage } from '#shared/document/exportOptions'
import { t } from '#shared/messages/translate'
import type { PreviewFile } from '#shared/pipeline/export/results'

export const RUNTIME_NAMES: Record<RuntimeLanguage, string> = {
  js: 'JavaScript',
  phaser: 'Phaser',
  csharp: 'C#',
  unity: 'Unity',
  cpp: 'C++',
  gdscript: 'GDScript',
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
  return Math.round((100 * sumBy(pages, ({ filledPixels }) => filledPixels)) / totalArea(pages))
}

export function describeFill(page: NonNullable<PreviewFile['page']>): string {
  return t('export.filled', { percent: fillPercent([page]) })
}

export function totalArea(pages: Size[]): number {
  return sumBy(pages, areaOf)
}
