import { applyEdits, modify } from 'jsonc-parser'
import { basename, resolve } from 'pathe'
import { z } from 'zod'
import { foldName } from '../../base/names'
import { checkShape, isRecord, parseJson } from '../../base/text/parseJson'
import { exportOptions } from '../../document/exportOptions'
import { path } from '../../document/fields'
import { fromStoredPath, refuseNewerVersion, toStoredPath } from '../../document/gate'
import { bodySettings } from '../../map/stored/mapSchema'
import type { Content } from '../documents'
import { notesSchema } from './notes'

export const CONFIG_NAME = 'framefall.json'

export function isConfigFile(path: string): boolean {
  return foldName(basename(path)) === CONFIG_NAME
}

const VERSION = 1

const schema = z.object({
  archives: z.array(z.object({ zip: path, into: path })).default([]),
  body: bodySettings.optional(),
  notes: notesSchema.optional(),
  export: exportOptions.extend({ format: z.string().optional() }).optional(),
})

/** A workspace's framefall.json, with absolute paths. */
export type WorkspaceConfig = z.infer<typeof schema>
export type ListedArchive = WorkspaceConfig['archives'][number]

export function parseWorkspaceConfig(text: string, file: string): WorkspaceConfig {
  const json = parseJson(text, file)
  // People write this file by hand, and leave the version out.
  if (isRecord(json) && 'version' in json) refuseNewerVersion(json, VERSION, file)
  const config = checkShape(schema, json, file)
  const archives = config.archives.map(({ zip, into }) => ({
    zip: fromStoredPath(zip, file),
    into: fromStoredPath(into, file),
  }))
  const notes = config.notes?.map((note) => ({ ...note, document: fromStoredPath(note.document, file) }))
  return { ...config, archives, notes }
}

/** The file's text with this archive listed. The user's comments, keys and indentation stay. */
export function withArchive(text: string | null, file: string, { zip, into }: ListedArchive): string {
  const before = text ?? `{\n  "version": ${VERSION}\n}\n`
  const { archives } = parseWorkspaceConfig(before, file)
  const isSame = (a: string, b: string): boolean => foldName(a) === foldName(resolve(b))
  if (archives.some((listed) => isSame(listed.zip, zip) && isSame(listed.into, into))) return before
  const stored = { zip: toStoredPath(zip, file), into: toStoredPath(into, file) }
  const indent = /^[ \t]+(?=")/m.exec(before)?.[0] ?? '  '
  const formattingOptions = indent.startsWith('\t')
    ? { insertSpaces: false }
    : { insertSpaces: true, tabSize: indent.length }
  return applyEdits(before, modify(before, ['archives', -1], stored, { formattingOptions }))
}

/** What to export or play, never what to save: a map takes from its workspace the body settings that it lacks. */
export function withSharedSettings(content: Content, { body }: WorkspaceConfig): Content {
  return content.kind === 'map' && body ? { ...content, body: { ...body, ...content.body } } : content
}
