import type { Problem } from '../../base/problems'
import type { OutputFile } from '../../host/host'

export type OutputState = 'new' | 'changed' | 'unchanged'

export interface PreviewFile extends Pick<OutputFile, 'name' | 'page'> {
  bytes: number
  state: OutputState
  /** Whether the page may fetch its pixels. */
  isImage: boolean
}

/** What an export would do. Its images stay in the worker, under `id`, until they are released. */
export interface ExportPreview {
  id: string
  files: PreviewFile[]
  /** The names of the leftover pages that it would remove. */
  removed: string[]
  /** The names of the documents in it: several, where pages are shared. */
  documents: string[]
  problems: Problem[]
}

export interface PreviewImageRef {
  id: string
  name: string
}
