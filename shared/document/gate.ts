import { dirname, relative, resolve } from 'pathe'
import { z } from 'zod'
import { InputError } from '../base/problems'
import { checkShape, isRecord, parseJson } from '../base/text/parseJson'
import type { VisitReferences } from './references'

/** How one kind of document is stored. In memory its paths are absolute; in a file they are relative to that file. */
export interface DocumentCodec<Content> {
  parse(text: string, file: string): Content
  serialize(content: Content, file: string): string
  visitReferences: VisitReferences<Content>
}

export interface FormatTag {
  format: string
  version: number
}

/** Parses one of our own files, and refuses another format or a newer version before anything else is judged. */
export function readTagged<Shape>(text: string, file: string, tag: FormatTag, schema: z.ZodType<Shape>): Shape {
  const json = parseJson(text, file, tag.format.endsWith('-document') ? 'documentNesting' : 'nesting')
  if (!isRecord(json) || json.format !== tag.format) {
    throw new InputError(file, 'files.wrongFormat', { format: tag.format })
  }
  refuseNewerVersion(json, tag.version, file)
  return checkShape(schema, json, file)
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
