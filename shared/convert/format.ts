import type { Problem } from '../base/problems'
import type { ExportOptions } from '../document/exportOptions'
import type { Host, OutputFile, SourceFile } from '../host/host'
import type { ImportOptions } from '../imaging/slicing/slicing'
import type { Content, NamedDocument } from '../project/documents'

export interface Imported {
  documents: NamedDocument[]
  /** What was left out or guessed. A source that cannot be read at all throws an `InputError` instead. */
  problems: Problem[]
}

export interface Importer {
  /** Judges by content where it can, since files arrive with the wrong extension. */
  accepts(file: SourceFile): boolean
  import(file: SourceFile, host: Host, options: ImportOptions): Promise<Imported>
}

export interface Exported {
  /** In the order to write them: an image before the file that names it. */
  files: OutputFile[]
  problems: Problem[]
}

/** Makes one format's files in memory from documents of one kind. Nothing is written until all of them have succeeded. */
export type Exporter<Of extends NamedDocument['content']> = (
  documents: NamedDocument<Of>[],
  host: Host,
  options: ExportOptions,
) => Promise<Exported>

export interface Refreshed<Of extends Content = Content> {
  /** The very same object when nothing changed. */
  content: Of
  problems: Problem[]
}
