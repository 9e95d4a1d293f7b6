import type { NamedDocument } from '../documents/document'
import type { Problem } from '../problems'
import type { Host } from './host'

export interface ExportOptions {
  /** Packs all the sprites onto one set of pages with this name. */
  sharedPages?: string
  /** Splits a map into files of this many cells a side. */
  chunk?: number
}

export interface OutputFile {
  /** Relative to the export folder. */
  name: string
  content: Uint8Array | string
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
