import { InputError } from '../../base/problems'
import type { Exported, Exporter } from '../../convert/format'
import { exportMaps, mapExporter } from '../../convert/maps/exportMaps'
import { exportSprites, spriteExporter } from '../../convert/sprites/exportSprites'
import type { ExportOptions } from '../../document/exportOptions'
import { asepriteSprite } from '../../formats/aseprite/exporter'
import { exportGifs } from '../../formats/gif/exporter'
import { godotSprite } from '../../formats/godot/exporter'
import { phaserMap } from '../../formats/phaser/phaserMap'
import { phaserSprite } from '../../formats/phaser/phaserSprite'
import { pixiSprite } from '../../formats/pixi/pixiSprite'
import { exportPictures } from '../../formats/png/exportPictures'
import { tiledExporter } from '../../formats/tiled/exporter'
import type { Host } from '../../host/host'
import { DOCUMENT_KINDS, type ContentByKind, type DocumentKind, type NamedDocument } from '../../project/documents'

export const EXPORT_FORMATS = ['framefall', 'phaser', 'pixi', 'aseprite', 'godot', 'gif', 'tmj', 'tmx', 'png'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

const EXPORTERS: { [Kind in DocumentKind]: Partial<Record<ExportFormat, Exporter<ContentByKind[Kind]>>> } = {
  sprite: {
    framefall: exportSprites,
    phaser: spriteExporter(phaserSprite),
    pixi: spriteExporter(pixiSprite),
    aseprite: spriteExporter(asepriteSprite),
    godot: spriteExporter(godotSprite),
    gif: exportGifs,
  },
  map: {
    framefall: exportMaps,
    phaser: mapExporter(phaserMap),
    pixi: exportMaps,
    godot: exportMaps,
    tmj: tiledExporter('tmj'),
    tmx: tiledExporter('tmx'),
    png: exportPictures,
  },
  tileset: {},
}

export function formatsFor(kind: DocumentKind): ExportFormat[] {
  return EXPORT_FORMATS.filter((format) => format in EXPORTERS[kind])
}

/** Makes an export's files in memory, for the editor and the command line alike. */
export async function exportDocuments(
  documents: NamedDocument[],
  format: ExportFormat,
  host: Host,
  options: ExportOptions = {},
): Promise<Exported> {
  async function exportKind<Kind extends DocumentKind>(kind: Kind): Promise<Exported[]> {
    const ofKind = documents.filter((each): each is NamedDocument<ContentByKind[Kind]> => each.content.kind === kind)
    const [first] = ofKind
    if (!first) return []
    // A tileset goes out as part of the maps that use it.
    if (kind === 'tileset' && ofKind.length < documents.length) return []
    const exporter: Exporter<ContentByKind[Kind]> | undefined = EXPORTERS[kind][format]
    if (!exporter) throw new InputError(first.file ?? first.name, 'export.wrongKind', { format })
    return [await exporter(ofKind, host, options)]
  }

  const results: Exported[] = []
  for (const kind of DOCUMENT_KINDS) results.push(...(await exportKind(kind)))
  if (options.runtime) results.push({ files: await host.playerFiles(options.runtime), problems: [] })
  return { files: results.flatMap(({ files }) => files), problems: results.flatMap(({ problems }) => problems) }
}
