import type { NamedDocument } from '../documents/document'
import type { Point, Size } from '../geometry'
import type { Problem } from '../problems'
import type { Host } from './host'

/** What the user said, to overrule detection. */
export interface ImportOptions {
  cell?: Size
  margin?: Point
  spacing?: Point
  /** Null says that there is none. */
  colorKey?: string | null
}

export interface Imported {
  documents: NamedDocument[]
  /** What was left out or guessed. A source that cannot be read at all throws an `InputError` instead. */
  problems: Problem[]
}

export interface SourceFile {
  path: string
  bytes: Uint8Array
}

export interface Importer {
  /** Judges by content where it can, since files arrive with the wrong extension. */
  accepts(file: SourceFile): boolean
  import(file: SourceFile, host: Host, options: ImportOptions): Promise<Imported>
}
