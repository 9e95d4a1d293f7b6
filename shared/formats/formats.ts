import type { Exporter, Format } from '../convert/format'
import type { ExportOptions, RuntimeLanguage } from '../document/exportOptions'
import { targetsOf, type DraftTarget, type ExportTarget } from '../document/exportTarget'
import type { Content, DocumentKind } from '../project/documents'
import { animated } from './animated/importer'
import { aseprite } from './aseprite/format'
import { atlas } from './atlas/importer'
import { framefall } from './framefall/format'
import { gif } from './gif/format'
import { godot } from './godot/format'
import { ldtk } from './ldtk/format'
import { phaser } from './phaser/format'
import { pixi } from './pixi/format'
import { png } from './png/format'
import { sheet } from './sheet/importer'
import { tmj, tmx } from './tiled/format'

/** In the order that they are offered. A file is read by the first importer that accepts it. */
export const FORMATS: Format[] = [
  framefall,
  phaser,
  pixi,
  aseprite,
  godot,
  gif,
  ldtk,
  tmj,
  tmx,
  png,
  animated,
  sheet,
  atlas,
]

export const DEFAULT_FORMAT = framefall.name

export const EXPORT_FORMATS = FORMATS.filter(({ exporters }) => exporters).map(({ name }) => name)

/** Undefined where the format does not suit that kind, or is one that this version lacks. */
export function exporterFor(kind: DocumentKind, format: string): Exporter<Content> | undefined {
  return FORMATS.find(({ name }) => name === format)?.exporters?.[kind]
}

export function formatsFor(kind: DocumentKind): string[] {
  return EXPORT_FORMATS.filter((format) => exporterFor(kind, format))
}

export function optionsFor(kind: DocumentKind, format: string): (keyof ExportOptions)[] {
  return exporterFor(kind, format)?.options ?? []
}

export function runtimeFor(format: string): RuntimeLanguage | undefined {
  return FORMATS.find(({ name }) => name === format)?.runtime
}

/** A document may name a format that this version lacks. */
export function titleOf(format: string): string {
  return FORMATS.find(({ name }) => name === format)?.title ?? format
}

/** A document's own targets, and the workspace's that suit it. In a folder where it has its own, those options hold. */
export function allTargetsOf(document: { content: Content }, ofWorkspace: ExportTarget[]): ExportTarget[] {
  const own = targetsOf(document)
  return [...own, ...inheritedTargets(document.content.kind, own, ofWorkspace)]
}

export function inheritedTargets(kind: DocumentKind, own: DraftTarget[], ofWorkspace: ExportTarget[]): ExportTarget[] {
  return ofWorkspace.flatMap((target) => {
    const { format, folder } = target
    const there = own.filter((each) => each.folder === folder)
    const applies = exporterFor(kind, format) && !there.some((each) => each.format === format)
    return applies ? { ...(there[0] ?? target), format, folder } : []
  })
}
