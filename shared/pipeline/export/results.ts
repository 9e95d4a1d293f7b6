import { t } from '../../messages/translate'
import type { Problem } from '../../base/problems'
import type { OutputFile } from '../../host/host'

export type OutputState = 'new' | 'changed' | 'unchanged'

export interface PreviewFile extends Pick<OutputFile, 'name' | 'page'> {
  bytes: number
  state: OutputState
  /** Whether the page may fetch its pixels. */
  isImage: boolean
  /** It is a part of the player that `runtime` copies, rather than of the user's work. */
  isRuntime: boolean
}

/** What an export would do. Its images stay in the worker, under `id`, until they are released. */
export interface ExportPreview {
  id: string
  files: PreviewFile[]
  /** The names of the leftover files that it would remove. */
  removed: string[]
  /** The names of the sprites on its shared pages. */
  documents: string[]
  problems: Problem[]
}

export interface PreviewImageRef {
  id: string
  name: string
}

export interface ExportSummary {
  folders: string[]
  /** Every output, whether it changed or not. */
  files: string[]
  written: string[]
  removed: string[]
}

export interface ExportRun {
  /** Null when no document has anywhere to go. */
  summary: ExportSummary | null
  problems: Problem[]
}

export const NOTHING_WRITTEN: ExportSummary = { folders: [], files: [], written: [], removed: [] }

export function describeCounts({ files, written, removed }: ExportSummary): string {
  const counts = { written: written.length, unchanged: files.length - written.length, removed: removed.length }
  return t(removed.length > 0 ? 'export.countsWithRemoved' : 'export.counts', counts)
}
