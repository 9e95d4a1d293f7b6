import { dirname } from 'pathe'
import { z } from 'zod'
import { relative, resolve } from '../base/paths'
import { InputError } from '../base/problems'
import { formatJson } from '../base/text/formatJson'
import { badValue, checkShape, isRecord, parseJson, type NestingLimit } from '../base/text/parseJson'
import type { Conflict, Merge, Side } from './merge'
import { convertingPaths, type Role, type VisitReferences } from './references'
import { conflictsOf, storedConflicts, withConflictPaths, withConflicts } from './storedConflicts'
import { putUnknownKeysBack, setUnknownKeysAside } from './unknownKeys'

export type Json = Record<string, unknown>

/** All that the project needs to know about one kind of document. */
export interface KindDescriptor<Content> {
  format: string
  /** The first leads from version 1 to 2, and so on up to the version that `schema` describes. */
  migrations: Migration[]
  /** From the stored JSON to the model and back. Keys are written in its order. */
  schema: z.ZodType<Content>
  /** The keys of the lists that are written one item a line. */
  listedKeys: string[]
  visitReferences: VisitReferences<Content>
  /** Asked only when both sides changed. Its result must be valid. */
  merge: Merge<Content>
  /** Settles a conflict that takes more than putting a value at its path, as the editor would. Undefined for any other. */
  takeSide?: (content: Content, conflict: Conflict, side: Side) => Content | undefined
  /** For a kind that is edited together with other documents, as a map is with its shared tilesets. */
  parts?: Parts<Content>
  /** For a kind that looks into other documents without editing them, as a room does into its neighbours. */
  withSurroundings?: (content: Content, file: string | null, storedAt: ContentAt) => Content
  /** Another document may have it as a part, and so may save it. */
  canBePart?: boolean
  /** For a kind that can be huge: the document without the data that refers to nothing. */
  withoutBulk?: (content: Content) => Content
  sharedBulk?: SharedBulk<Content>
}

/** Of two revisions of a huge document, which share all that the edits between them left alone. */
export interface SharedBulk<Content> {
  without: (content: Content, other: Content) => Content
  /** Puts it back into one of two revisions that are without it, from a `source` that holds it. */
  restore: (content: Content, other: Content, source: Content) => Content
}

/** Both change the JSON in place. */
export interface Migration {
  /** The JSON has not been checked yet: what does not fit is left for the schema to refuse. */
  up(json: Json): void
  /** False, with nothing changed, when the older version cannot hold the document. */
  down(json: Json): boolean
}

/** Undefined for a file that has not been read, or cannot be. */
export type ContentAt = (file: string) => { kind: string } | undefined

/** A stored document only names its parts. A resolved one holds them too, for editors and exporters. */
export interface Parts<Content> {
  filesOf(content: Content): string[]
  /** Gives back the very same document when it holds these parts already. */
  resolve(content: Content, partAt: ContentAt): Content
  /** The parts that a resolved document holds. One that `before` did not have is linked, which is no edit to it. */
  split(resolved: Content, before?: Content): { file: string; content: { kind: string }; isEdited: boolean }[]
}

export interface FormatTag {
  format: string
  version: number
}

/** In memory a document's paths are absolute; in a file they are relative to that file. */
export function parseAs<Content extends object>(
  kind: KindDescriptor<Content>,
  text: string,
  file: string,
  fromStored = (path: string) => fromStoredPath(path, file),
): Content {
  const tag = { format: kind.format, version: kind.migrations.length + 1 }
  const { format: _, version, mergeConflicts, ...json } = parseTagged(text, file, tag, 'documentNesting')
  for (const migration of kind.migrations.slice(Number(version) - 1)) migration.up(json)
  setUnknownKeysAside(kind.schema, json)
  const conflicts = conflictsOf(checkShape(storedConflicts, { mergeConflicts }, file))
  return convertPaths(kind, withConflicts(checkShape(kind.schema, json, file), conflicts), fromStored)
}

/** In the lowest version that holds it, so that an older editor opens whatever it would not damage. */
export function serializeAs<Content extends object>(
  kind: KindDescriptor<Content>,
  content: Content,
  file: string,
  toStored = (path: string) => toStoredPath(path, file),
): string {
  const relativized = convertPaths(kind, content, toStored)
  // The schema keeps us from writing what we could not open.
  const encoded = kind.schema.safeEncode(relativized)
  if (!encoded.success) throw badValue(encoded.error, file)
  const json = encoded.data as Json
  putUnknownKeysBack(kind.schema, json)
  const conflicts = conflictsOf(relativized)
  let version = kind.migrations.length + 1
  // The first release knows nothing of conflicts, and would erase the side that they keep.
  while (conflicts.length === 0 && kind.migrations[version - 2]?.down(json)) version--
  const tag = withConflicts({ format: kind.format, version }, conflicts)
  return formatJson({ ...tag, ...json }, [...kind.listedKeys, 'mergeConflicts'])
}

/** Every path in a document and in its conflicts. The very same document when none changes. */
export function convertPaths<Content extends object>(
  kind: KindDescriptor<Content>,
  content: Content,
  convert: (path: string, role: Role) => string,
): Content {
  return withConflictPaths(kind.visitReferences(content, convertingPaths(convert)), convert)
}

/** Parses one of our own exports. */
export function readTagged<Shape>(text: string, file: string, tag: FormatTag, schema: z.ZodType<Shape>): Shape {
  return checkShape(schema, parseTagged(text, file, tag, 'nesting'), file)
}

/** Refuses another format or a newer version before anything else is judged. */
function parseTagged(text: string, file: string, { format, version }: FormatTag, limit: NestingLimit): Json {
  const json = parseJson(text, file, limit)
  if (!isRecord(json) || json.format !== format) throw new InputError(file, 'files.wrongFormat', { format })
  refuseNewerVersion(json, version, file)
  return json
}

export function refuseNewerVersion(json: unknown, supported: number, file: string): void {
  const { version } = checkShape(z.object({ version: z.int().min(1) }), json, file)
  if (version > supported) throw new InputError(file, 'files.newerVersion', { version, supported })
}

export function fromStoredPath(stored: string, file: string): string {
  return resolve(dirname(file), stored)
}

/** Hangul is stored composed, so that a save on macOS and one on Windows write the same bytes. */
export function toStoredPath(path: string, file: string): string {
  return relative(dirname(file), path).normalize('NFC') || '.'
}
