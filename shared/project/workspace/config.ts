import { mapValues } from 'es-toolkit'
import { applyEdits, modify, type JSONPath } from 'jsonc-parser'
import { basename, normalize } from 'pathe'
import { z } from 'zod'
import { collisionAnswers, type CollisionAnswers } from '../../base/collisionAnswers'
import { foldName } from '../../base/names'
import { checkShape, isRecord, parseJson } from '../../base/text/parseJson'
import { exportOptions } from '../../document/exportOptions'
import { exportTarget, type ExportTarget } from '../../document/exportTarget'
import { isSame } from '../../document/merge'
import { bodySettings, path } from '../../document/fields'
import { fromStoredPath, refuseNewerVersion, toStoredPath } from '../../document/gate'
import { SECOND_BODY_SETTINGS } from '../../map/compile/compile'
import { changedBody, type BodyChange } from '../../map/feel'
import type { Content } from '../documents'
import { notesSchema } from './notes'

export const CONFIG_NAME = 'framefall.json'

export function isConfigFile(path: string): boolean {
  return foldName(basename(path)) === CONFIG_NAME
}

/** Version 2 has body settings that an older Framefall would leave out of its exports. A file has the lowest that holds it. */
const VERSION = 2
const EMPTY = '{\n  "version": 1\n}\n'

export const LARGEST_VIEW = 8192
const viewSide = z.int().min(1).max(LARGEST_VIEW)
/** What the game's camera shows, in the map's pixels. */
const view = z.object({ width: viewSide, height: viewSide })

/** What the window sets for the whole project. Null takes a setting out. */
export const settingsChange = z.object({
  view: view.nullish(),
  body: z.object(mapValues(bodySettings.shape, (setting) => setting.nullable())).optional() as z.ZodOptional<
    z.ZodType<BodyChange>
  >,
})
export type SettingsChange = z.infer<typeof settingsChange>

const schema = z.object({
  archives: z.array(z.object({ zip: path, into: path, encoding: z.string().optional() })).default([]),
  body: bodySettings.optional(),
  collision: collisionAnswers.optional(),
  view: view.optional(),
  notes: notesSchema.optional(),
  export: exportOptions.extend({ format: z.string().optional() }).optional(),
  targets: z.array(exportTarget).optional(),
})

/** A workspace's framefall.json, with absolute paths. */
export type WorkspaceConfig = z.infer<typeof schema>
export type ListedArchive = WorkspaceConfig['archives'][number]

export function parseWorkspaceConfig(text: string, file: string): WorkspaceConfig {
  const json = parseJson(text, file)
  // People write this file by hand, and leave the version out.
  if (isRecord(json) && 'version' in json) refuseNewerVersion(json, VERSION, file)
  const config = checkShape(schema, json, file)
  const archives = config.archives.map(({ zip, into, ...rest }) => ({
    ...rest,
    zip: fromStoredPath(zip, file),
    into: fromStoredPath(into, file),
  }))
  const notes = config.notes?.map((note) => ({ ...note, document: fromStoredPath(note.document, file) }))
  const targets = config.targets?.map((target) => ({ ...target, folder: fromStoredPath(target.folder, file) }))
  return { ...config, archives, notes, targets }
}

/** The file's text with this archive listed. */
export function withArchive(text: string | null, file: string, { zip, into, encoding }: ListedArchive): string {
  const before = text ?? EMPTY
  const { archives } = parseWorkspaceConfig(before, file)
  if (archives.some((listed) => isAlike(listed.zip, zip) && isAlike(listed.into, into))) return before
  return withValue(before, ['archives', -1], { zip: toStoredPath(zip, file), into: toStoredPath(into, file), encoding })
}

/** The file's text with this code page on the archive. It stays as it is, or absent, if that is not listed. */
export function withArchiveEncoding(text: string | null, file: string, zip: string, encoding: string): string | null {
  if (text === null) return text
  return parseWorkspaceConfig(text, file).archives.reduce(
    (edited, listed, index) =>
      isAlike(listed.zip, zip) ? withValue(edited, ['archives', index, 'encoding'], encoding) : edited,
    text,
  )
}

function isAlike(listed: string, path: string): boolean {
  return foldName(listed) === foldName(normalize(path))
}

/** The file's text with these targets. It stays as it is, or absent, if it has them already. */
export function withWorkspaceTargets(text: string | null, file: string, targets: ExportTarget[]): string | null {
  if (isSame(parseWorkspaceConfig(text ?? EMPTY, file).targets ?? [], targets)) return text
  const stored = targets.map((target) => ({ ...target, folder: toStoredPath(target.folder, file) }))
  return withValue(text ?? EMPTY, ['targets'], stored.length > 0 ? stored : undefined)
}

/** The file's text with these answers, beside those that it has. */
export function withCollisionAnswers(text: string | null, file: string, answers: CollisionAnswers): string | null {
  const { collision = {} } = parseWorkspaceConfig(text ?? EMPTY, file)
  const spelling = new Map(Object.keys(collision).map((name) => [foldName(name), name]))
  return Object.entries(answers).reduce(
    (edited, [name, answer]) => withValue(edited ?? EMPTY, ['collision', spelling.get(foldName(name)) ?? name], answer),
    text,
  )
}

export function withSettings(text: string | null, file: string, { view: size, body }: SettingsChange): string {
  const sized = size === undefined ? (text ?? EMPTY) : withValue(text ?? EMPTY, ['view'], size ?? undefined)
  return body ? withBody(sized, file, body) : sized
}

/** One setting at a time, so that the comments beside the others stay. */
function withBody(text: string, file: string, change: BodyChange): string {
  const before = parseWorkspaceConfig(text, file).body
  const edited = (Object.keys(change) as (keyof BodyChange)[])
    .filter((name) => (change[name] ?? undefined) !== before?.[name])
    .reduce((each, name) => withValue(each, ['body', name], change[name] ?? undefined), text)
  const { version = 1, body } = parseJson(edited, file) as { version?: number; body?: Record<string, unknown> }
  const tidied = body && Object.keys(body).length === 0 ? withValue(edited, ['body'], undefined) : edited
  const needed = SECOND_BODY_SETTINGS.some((name) => body?.[name]) ? 2 : 1
  return version === needed ? tidied : withValue(tidied, ['version'], needed)
}

/** What `withSettings` makes of the file that these were read from. */
export function changedSettings(config: WorkspaceConfig, { view: size, body = {} }: SettingsChange): WorkspaceConfig {
  return {
    ...config,
    view: size === undefined ? config.view : (size ?? undefined),
    body: changedBody(config.body, body),
  }
}

/** What takes a change to these settings back, and leaves every other as it is by then. */
export function reverseOf(config: WorkspaceConfig, { view: size, body }: SettingsChange): SettingsChange {
  const names = Object.keys(body ?? {}) as (keyof BodyChange)[]
  return {
    ...(size !== undefined && { view: config.view ?? null }),
    ...(body && { body: Object.fromEntries(names.map((name) => [name, config.body?.[name] ?? null])) }),
  }
}

/** The user's comments, keys and indentation stay. */
export function withValue(text: string, at: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const formattingOptions = indent.startsWith('\t')
    ? { insertSpaces: false }
    : { insertSpaces: true, tabSize: indent.length }
  return applyEdits(text, modify(text, at, value, { formattingOptions }))
}

/** What to export or play, never what to save: a map takes from its workspace the body settings that it lacks. */
export function withSharedSettings<Of extends Content>(content: Of, { body }: WorkspaceConfig): Of {
  return content.kind === 'map' && body ? { ...content, body: { ...body, ...content.body } } : content
}
