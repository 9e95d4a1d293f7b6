import type { NamedDocument } from '../documents/document'
import type { Size } from '../geometry'
import type { Problem } from '../problems'
import type { ExportOptions } from './exportOptions'
import type { Host } from './host'

export interface OutputFile {
  /** Relative to the export folder. */
  name: string
  content: Uint8Array | string
  /** For a packed page: its size, and how much of it the frames cover. */
  page?: Size & { filledPixels: number }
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
