import { isAbsolute } from 'pathe'
import { z } from 'zod'

const path = z.string().refine((value) => isAbsolute(value))

/** It names a file in the user's data. */
export const tabId = z.string().regex(/^\w{1,64}$/)

const origin = z.union([z.object({ file: path }), z.object({ folder: path }), z.object({ files: z.array(path) })])

export const tabRecord = z.object({
  id: tabId,
  name: z.string(),
  file: path.nullable(),
  origin: origin.optional(),
  /** Set by the main process: the user chose its file, which was not merely linked from another. */
  isChosen: z.boolean().optional(),
})

export const session = z.object({ workspace: path.nullable(), tabs: z.array(tabRecord), active: tabId.nullable() })

/** A review of sprites in which something has been changed. */
export const keptReview = z.object({
  /** The folder that gave them, or the tabs that hold them. */
  of: z.union([z.object({ folder: path }), z.object({ tabs: z.array(tabId) })]),
  /** `text` is the sprite as it would be saved in `file`. */
  drafts: z.array(z.object({ id: tabId, name: z.string(), isTicked: z.boolean(), file: path, text: z.string() })),
})

export type KeptReview = z.output<typeof keptReview>

/** What an untitled document was imported from. */
export type Origin = z.output<typeof origin>

/** Enough to open a tab again, when it has nothing unsaved. */
export type TabRecord = z.output<typeof tabRecord>

/** What is open in the window. */
export type Session = z.output<typeof session>

export const EMPTY_SESSION: Session = { workspace: null, tabs: [], active: null }

/** Where a tab is read from. None for a new document. */
export function pathsOfTab({ file, origin }: TabRecord): string[] {
  return file === null ? Object.values(origin ?? {}).flat() : [file]
}

export function withTabPaths(tab: TabRecord, convert: (path: string) => string): TabRecord {
  const { file, origin } = tab
  return { ...tab, file: file && convert(file), origin: origin && withOriginPaths(origin, convert) }
}

export function withOriginPaths(origin: Origin, convert: (path: string) => string): Origin {
  if ('file' in origin) return { file: convert(origin.file) }
  return 'folder' in origin ? { folder: convert(origin.folder) } : { files: origin.files.map((file) => convert(file)) }
}
