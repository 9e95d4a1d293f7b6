import type { Size } from '../base/geometry'
import type { Progress } from '../base/problems'
import type { RuntimeLanguage } from '../document/exportOptions'
import type { RgbaImage } from '../imaging/image'
import type { WorkCache } from './workCache'

/**
 * What importers and exporters need from the machine. Paths are absolute, with forward slashes.
 * A failure is an `InputError` that names the file.
 */
export interface Host {
  read(file: string): Promise<Uint8Array>
  kindOf(path: string): Promise<'file' | 'folder' | null>
  /** What lies directly in a folder, in any order. Nothing, if it cannot be read. */
  namesIn(folder: string): string[]
  /** Every file below a folder, in natural order, without hidden files, system litter or `node_modules`. */
  listFiles(folder: string): Promise<string[]>
  /** Undoes zlib or gzip. It throws a plain error on damaged data, and past `maxBytes`. */
  inflate(bytes: Uint8Array, maxBytes: number): Uint8Array
  /** For work that cannot check the time itself, such as a file's regular expression. Undefined if it had to be stopped. */
  withinTime<Result>(limitMs: number, work: () => Result): Result | undefined
  /** Decodes a PNG, BMP, WebP or JPEG. */
  decodeImage(bytes: Uint8Array, file: string): Promise<RgbaImage>
  /** The image may be changed as soon as the call returns. */
  encodePng(image: RgbaImage, comment?: string): Promise<Uint8Array>
  /** The source files that play our exports in a language. */
  playerFiles(language: RuntimeLanguage): Promise<OutputFile[]>
  cache: WorkCache
  progress: Progress
}

export interface OutputFile {
  /** Relative to the export folder. */
  name: string
  content: Uint8Array | string
  /** For a packed page: its size, and how much of it the frames cover. */
  page?: Size & { filledPixels: number }
  /** A property names it, so it is the game's own code that uses it. */
  isMedia?: boolean
  /** It is there for the user to build on. Once they have changed it, exports leave it as it is. */
  isStarter?: boolean
}

export interface SourceFile {
  path: string
  bytes: Uint8Array
}

/** In an output whose name an artist's own file may have, such as `hero.gif`. It tells an earlier export from theirs. */
export const SIGNATURE = 'Written by Framefall.'
