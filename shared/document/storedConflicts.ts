// The conflicts that a document holds, in its file and in memory alike. They are plain JSON in which each path is
// marked, so that it can be made relative, or follow a move, without knowing what the value around it is.

import { z } from 'zod'
import { mapKeeping } from '../base/patching'
import { isRecord } from '../base/text/parseJson'
import { SIDES, type Conflict } from './merge'
import type { Reference, Role } from './references'

const PATH_KEY = 'framefall:path'

const markedPath = z.object({ [PATH_KEY]: z.string(), role: z.string() })
type MarkedPath = z.infer<typeof markedPath>

const item = z.object({ id: z.union([z.string(), z.array(z.union([z.string(), markedPath]))]), name: z.string() })

const conflict = z.object({
  path: z.array(z.union([z.string(), item])).min(1),
  ours: z.unknown().optional(),
  theirs: z.unknown().optional(),
  heldBack: z.enum(SIDES).optional(),
  fields: z.array(z.string()).optional(),
  isClash: z.boolean().optional(),
})

export type StoredConflict = z.infer<typeof conflict>

/** Any kind of document may have this field. Edits carry it along without knowing of it. */
export const storedConflicts = z.object({ mergeConflicts: z.array(conflict).optional() })

const NONE: StoredConflict[] = []

export function conflictsOf(content: object): StoredConflict[] {
  return (content as z.infer<typeof storedConflicts>).mergeConflicts ?? NONE
}

export function withConflicts<Of extends object>(content: Of, conflicts: StoredConflict[]): Of {
  if (conflicts === conflictsOf(content)) return content
  const changed: Of & z.infer<typeof storedConflicts> = { ...content, mergeConflicts: conflicts }
  if (conflicts.length === 0) delete changed.mergeConflicts
  return changed
}

/** Tells a conflict from the others, in any copy of its document. */
export function identityOf({ path, ours, theirs, heldBack }: StoredConflict): string {
  return JSON.stringify([path, ours, theirs, heldBack])
}

/** `references` are those of the documents that the conflicts' values came from. */
export function toStoredConflicts(conflicts: Conflict[], references: Reference[]): StoredConflict[] {
  const roles = new Map(references.flatMap(({ to, role }) => (role === 'object' ? [] : [[to, role]])))
  return JSON.parse(JSON.stringify(conflicts), (_, value: unknown) =>
    typeof value === 'string' && roles.has(value) ? { [PATH_KEY]: value, role: roles.get(value) } : value,
  ) as StoredConflict[]
}

export function fromStoredConflict(stored: StoredConflict, convert = (path: string) => path): Conflict {
  return mapPaths(stored, (marked) => convert(marked[PATH_KEY])) as Conflict
}

/** The very same document when no path changes. */
export function withConflictPaths<Of extends object>(content: Of, convert: (path: string, role: Role) => string): Of {
  const converted = mapPaths(conflictsOf(content), (marked) => {
    const path = convert(marked[PATH_KEY], marked.role as Role)
    return path === marked[PATH_KEY] ? marked : { ...marked, [PATH_KEY]: path }
  })
  return withConflicts(content, converted as StoredConflict[])
}

function mapPaths(value: unknown, change: (marked: MarkedPath) => unknown): unknown {
  if (Array.isArray(value)) return mapKeeping<unknown>(value, (each) => mapPaths(each, change))
  if (!isRecord(value)) return value
  if (typeof value[PATH_KEY] === 'string') return change(value as MarkedPath)
  const entries = Object.entries(value).map(([key, each]) => [key, mapPaths(each, change)] as const)
  return entries.every(([key, each]) => each === value[key]) ? value : Object.fromEntries(entries)
}
