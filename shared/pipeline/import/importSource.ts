import type { Imported, Importer } from '../../convert/format'
import { FORMATS } from '../../formats/formats'
import type { Host, SourceFile } from '../../host/host'
import type { ImportOptions } from '../../imaging/slicing/slicing'
import { declaredKindOf, documentImporter } from './documentImporter'
import { importFolder } from './importFolder'
import { refuseUnknown } from './refuseUnknown'
import { rememberImport } from './rememberImport'

/** The first one that accepts a file reads it. */
const IMPORTERS: Importer[] = [
  { ...documentImporter, accepts: (file) => declaredKindOf(file) !== undefined },
  ...FORMATS.flatMap(({ importers = [] }) => importers),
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
