import weakMemoize from '@emotion/weak-memoize'
import { stemOf } from '../base/names'
import type { Problem } from '../base/problems'
import { peekJson, peekText } from '../base/text/decodeText'
import type { ExportOptions, RuntimeLanguage } from '../document/exportOptions'
import type { Host, OutputFile, SourceFile } from '../host/host'
import type { ImportOptions } from '../imaging/slicing/slicing'
import type { Content, ContentByKind, DocumentKind, NamedDocument } from '../project/documents'
import type { ResolvedDocument } from '../project/instances'
import type { PlayerData } from '../runtime/mapData'
import type { Sprite } from '../sprite/model'

export interface Imported {
  documents: NamedDocument[]
  /** What was left out or guessed. A source that cannot be read at all throws an `InputError` instead. */
  problems: Problem[]
}

/** One new document, named for the file that it was made from. */
export function importedFrom(path: string, content: Content, problems: Problem[]): Imported {
  return { documents: [{ name: stemOf(path), file: null, content }], problems }
}

export interface Importer {
  /** Judges by content where it can, since files arrive with the wrong extension. */
  accepts(file: SourceFile): boolean
  import(file: SourceFile, host: Host, options: ImportOptions): Promise<Imported>
}

/** For an importer with large schemas, which every start would otherwise spend milliseconds building. */
export function onDemand(accepts: Importer['accepts'], load: () => Promise<Importer['import']>): Importer {
  return { accepts, import: async (file, host, options) => (await load())(file, host, options) }
}

/** What a format cannot say, and so needs done to a sprite's pages. */
export interface PageNeeds {
  /** It names one image, so the page grows as far as it must. Past `MAX_PAGE_SIZE` there are still several. */
  onePage?: boolean
  /** It cannot flip a frame, so the pages also hold mirrored copies. */
  mirroredCopies?: boolean
  /** The same, but it can name pages that `NAME.json` does not. The copies go there, so an adapter never loads them. */
  mirroredPages?: boolean
}

/** The needs are those of all the formats that a sprite has in one folder, since they share its pages. */
export interface ExportSettings extends ExportOptions, PageNeeds {
  /** The game has our Godot addon, from this export or an earlier one. */
  hasAddon?: boolean
}

/** Gives the name that an asset has in the export folder, for the one that it would like. */
export type AssetNamer = (wanted: string) => string

/** One document in one format, in memory. */
export interface DocumentExport {
  /** Images and sounds. Other documents may share them, and each gives way to another that has its name. */
  assets: OutputFile[]
  /** Those that a game asks for by name. Each comes after those that it names, and the format's main file last. */
  files: OutputFile[]
  /** The same files, where assets have other names. */
  filesNaming: (nameOf: AssetNamer) => OutputFile[]
  problems: Problem[]
}

export interface DocumentToExport<Of extends Content = Content> extends ResolvedDocument<Of> {
  /** For an exporter that `showsSprites`: the sprites that stand on a map and what they hold, up to date, by their files. */
  sprites?: ReadonlyMap<string, Sprite>
  /** For an exporter that `namesPlayer`. */
  player?: PlayerData
}

export interface Exporter<Of extends Content> {
  /** Those that make a difference to it. */
  options: (keyof ExportOptions)[]
  needs?: PageNeeds
  /** It is a picture of the document, which refers to nothing and so takes nothing along. */
  isPicture?: boolean
  /** What it writes for a map depends on the sprites that are placed there. */
  showsSprites?: boolean
  /** It says how a map's player is played, which depends on that sprite. */
  namesPlayer?: boolean
  /** The documents are up to date, and their references are sound. Gives one result for each, in order. */
  export(documents: DocumentToExport<Of>[], host: Host, settings: ExportSettings): Promise<DocumentExport[]>
}

export interface Format {
  /** As `--format` and a document's targets give it. */
  name: string
  title: string
  importers?: Importer[]
  exporters?: { [Kind in DocumentKind]?: Exporter<ContentByKind[Kind]> }
  /** What a main file's name has after the document's. By this, an export is known where there is no manifest. */
  endings?: string[]
  /** The same, of the files that go with a main one. */
  companions?: string[]
  /** The player that its engine needs, which the window copies unless told otherwise. */
  runtime?: RuntimeLanguage
}

/** An export whose files name no assets. */
export function selfContained(files: OutputFile[], problems: Problem[]): DocumentExport {
  return { assets: [], files, filesNaming: () => files, problems }
}

export interface Refreshed<Of extends Content = Content> {
  /** The very same object when nothing changed. */
  content: Of
  problems: Problem[]
}

const EXPORT_TYPE = /"format"\s*:\s*"framefall\.(sprite|map|world|rooms)"/

/** `sprite`, `map`, `world` or `rooms`, for an export in our own JSON. It comes first, unless a tool has sorted the keys. */
export const exportTypeOf = weakMemoize(
  (bytes: Uint8Array): string | undefined =>
    (EXPORT_TYPE.exec(peekText(bytes)) ?? EXPORT_TYPE.exec(peekJson(bytes)))?.[1],
)
