import { asepriteImporter } from './aseprite/importer'
import { atlasImporter } from './atlas/importer'
import { declaredKindOf, documentImporter } from './document/importer'
import { exportedMapImporter } from './framefall/importMap'
import { exportedSpriteImporter } from './framefall/importSprite'
import { importFolder } from './frames/importFolder'
import { gifImporter } from './gif/importer'
import type { Host } from './host'
import type { Imported, Importer, ImportOptions, SourceFile } from './importer'
import { rememberImport } from './refresh/rememberImport'
import { refuseUnknown } from './refusals/refuseUnknown'
import { sheetImporter } from './sheet/importer'
import { tiledImporter } from './tiled/importer'

/** The first one that accepts a file reads it. */
const IMPORTERS: Importer[] = [
  { ...documentImporter, accepts: (file) => declaredKindOf(file) !== undefined },
  asepriteImporter,
  gifImporter,
  sheetImporter,
  tiledImporter,
  atlasImporter,
  exportedSpriteImporter,
  exportedMapImporter,
  // By its name alone, since a `level.map.json` may be Tiled's.
  documentImporter,
]

/** Reads any file or folder into documents, for the editor and the command line alike. */
export async function importSource(path: string, host: Host, options: ImportOptions = {}): Promise<Imported> {
  const isFolder = (await host.kindOf(path)) === 'folder'
  const { documents, problems } = await (isFolder ? importFolder : importFile)(path, host, options)
  return { documents: documents.map(rememberImport), problems }
}

/** Whether it is art, a map or a document of ours. */
export function isSource(file: SourceFile): boolean {
  return IMPORTERS.some((importer) => importer.accepts(file))
}

async function importFile(path: string, host: Host, options: ImportOptions): Promise<Imported> {
  const file = { path, bytes: await host.read(path) }
  const importer = IMPORTERS.find((candidate) => candidate.accepts(file))
  return importer ? importer.import(file, host, options) : refuseUnknown(file)
}
