import { applyEdits, modify, type JSONPath } from 'jsonc-parser'
import { basename, resolve } from 'pathe'
import { z } from 'zod'
import { collisionAnswers, type CollisionAnswers } from '../../base/collisionAnswers'
import { foldName } from '../../base/names'
import { checkShape, isRecord, parseJson } from '../../base/text/parseJson'
import { exportOptions } from '../../document/exportOptions'
import { exportTarget, type ExportTarget } from '../../document/exportTarget'
import { isSame } from '../../document/merge'
import { bodySettings, path } from '../../document/fields'
import { fromStoredPath, refuseNewerVersion, toStoredPath } from '../../document/gate'
import type { Content } from '../documents'
import { notesSchema } from './notes'

export const CONFIG_NAME = 'framefall.json'

export function isConfigFile(path: string): boolean {
  return foldName(basename(path)) === CONFIG_NAME
}

const VERSION = 1
const EMPTY = `{\n  "version": ${VERSION}\n}\n`

export const LARGEST_VIEW = 8192
const viewSide = z.int().min(1).max(LARGEST_VIEW)
/** What the game's camera shows, in the map's pixels. */
const view = z.object({ width: viewSide, height: viewSide })

/** What the window sets for the whole project. Null takes a setting out. */
export const settingsChange = z.object({ view: view.nullish() })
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
  return foldName(listed) === foldName(resolve(path))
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

export function withSettings(text: string | null, change: SettingsChange): string {
  return Object.entries(change).reduce(
    (edited, [key, value]) => (value === undefined ? edited : withValue(edited, [key], value ?? undefined)),
    text ?? EMPTY,
  )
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
