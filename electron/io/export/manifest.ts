import { createHash } from 'node:crypto'
import { z } from 'zod'
import { compareCodes } from '#shared/base/names'
import { InputError } from '#shared/base/problems'
import { decodeText } from '#shared/base/text/decodeText'
import { exportOptions } from '#shared/document/exportOptions'
import { colorKey, point } from '#shared/document/fields'
import { readTagged } from '#shared/document/gate'
import type { OutputFile } from '#shared/host/host'

export const MANIFEST_NAME = 'framefall.manifest.json'
const TAG = { format: 'framefall.manifest', version: 1 }

/** In place of a hash, for an asset that an export names but that was there already, with the same bytes. */
export const NOT_OURS = ''

// A manifest may come with a download, and what it lists may be removed.
const fileName = z.string().refine((name) => !/^\/|[\\:]|(^|\/)\.\.?(\/|$)/.test(name), 'it is not in this folder')

/** By name, each file's hash as we wrote it. */
const hashes = z.record(fileName, z.string())

const slicing = z
  .object({
    cell: z.object({ width: z.int().min(1), height: z.int().min(1) }),
    margin: point,
    spacing: point,
    colorKey: colorKey.nullable(),
  })
  .partial()

/** One document in one format. */
const entry = z.object({
  name: z.string(),
  kind: z.string(),
  format: z.string(),
  /** The format's main file, which a game loads. */
  file: fileName,
  /** Where the document is, as `sourcePaths.ts` writes it. Absent for an untitled one, and after a takeover. */
  source: z.string().optional(),
  slicing: slicing.optional(),
  takenOver: z.boolean().optional(),
  /** The names of the documents that were taken along. */
  needs: z.array(z.string()).optional(),
  options: exportOptions,
  files: hashes,
  assets: hashes,
})

const schema = z.object({ exports: z.array(entry), others: z.array(z.object({ file: fileName, hash: z.string() })) })

export type Entry = z.infer<typeof entry>

/** `others` are ours but no document's, as a runtime is: an export may replace them, and never removes them. */
export type Manifest = z.infer<typeof schema>

export function parseManifest(bytes: Uint8Array, file: string): Manifest {
  try {
    return readTagged(decodeText(bytes, file), file, TAG, schema)
  } catch (error) {
    if (!(error instanceof InputError) || error.problem.key === 'files.newerVersion') throw error
    throw new InputError(file, 'export.damagedManifest')
  }
}

export function formatManifest({ exports, others }: Manifest): string {
  const lists = { exports: exports.map((each) => entry.parse(each)), others }
  const keys = [
    ...Object.entries(TAG).map(([key, value]) => `"${key}": ${JSON.stringify(value)}`),
    ...Object.entries(lists).map(([key, list]) => {
      const lines = [...new Set(list.map((item) => `\n    ${JSON.stringify(item)}`))].sort(compareCodes)
      // Each comma has a line of its own, since git cannot merge changes to two lines that touch.
      return `"${key}": [${lines.join('\n    ,')}\n  ]`
    }),
  ]
  return `{\n  ${keys.join(',\n  ')}\n}\n`
}

export function filesOf({ files, assets }: Entry): [name: string, hash: string][] {
  return [...Object.entries(files), ...Object.entries(assets)]
}

export function hashOf(content: OutputFile['content']): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 16)
}

/** Its hash, and the one that it had before git or an editor changed its line ends. */
export function hashesOf(bytes: Buffer): string[] {
  const forms = bytes.includes('\r\n') ? [bytes, withPlainLineEnds(bytes)] : [bytes]
  return forms.map(hashOf)
}

export function withPlainLineEnds(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')
}
