import { hash as digest } from 'node:crypto'
import { existsSync } from 'node:fs'
import weakMemoize from '@emotion/weak-memoize'
import { dirname, join } from 'pathe'
import { z } from 'zod'
import { collisionAnswers } from '#shared/base/collisionAnswers'
import { groupBy } from '#shared/base/collections'
import { compareCodes, foldName } from '#shared/base/names'
import { relative } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import { because } from '#shared/base/text/causes'
import { decodeText } from '#shared/base/text/decodeText'
import { exportOptions } from '#shared/document/exportOptions'
import { colorKey, layerChoice, point } from '#shared/document/fields'
import { readTagged } from '#shared/document/gate'
import type { OutputFile } from '#shared/host/host'
import { Spelling } from '#shared/host/spelling'
import { namesIn } from '../listFiles'
import { projectOf } from '../workspace'

const TAG = { format: 'framefall.manifest', version: 1 }

/** In place of a hash, for an asset that an export names but that was there already, with the same bytes. */
export const NOT_OURS = ''

// A manifest may come with a download, and what it lists may be removed.
const fileName = z.string().refine((name) => !/^\/|[\\:]|(^|\/)\.\.?(\/|$)/.test(name), because('causes.outsideFolder'))

/** By name, each file's hash as we wrote it. */
const hashes = z.record(fileName, z.string())

const slicing = z
  .object({
    cell: z.object({ width: z.int().min(1), height: z.int().min(1) }),
    margin: point,
    spacing: point,
    colorKey: colorKey.nullable(),
    layers: layerChoice,
    splitsLayers: z.boolean(),
    collision: collisionAnswers,
  })
  .partial()

/** One document in one format. */
const entry = z.object({
  name: z.string(),
  kind: z.string(),
  format: z.string(),
  /** The format's main file. */
  file: fileName,
  /** Our own `NAME.json`, where the format has one, and the assets that its properties name. The adapters load these. */
  data: fileName.optional(),
  media: z.array(fileName).optional(),
  /** Where the document is, as `toSourcePath` writes it. Absent for an untitled one, and after a takeover. */
  source: z.string().optional(),
  slicing: slicing.optional(),
  takenOver: z.boolean().optional(),
  /** The names of the documents that were taken along. */
  needs: z.array(z.string()).optional(),
  /** The name of the sprite that a map's `player` was made from. */
  playedBy: z.string().optional(),
  /** Of that `player`. */
  playerHash: z.string().optional(),
  /** For `--runtime phaser`: the workspace's view size. */
  view: z.object({ width: z.int(), height: z.int() }).optional(),
  /** Likewise, where play begins in a map that has no spawn. */
  start: z.object({ x: z.number(), y: z.number() }).optional(),
  options: exportOptions,
  files: hashes,
  assets: hashes,
})

const schema = z.object({ exports: z.array(entry), others: z.array(z.object({ file: fileName, hash: z.string() })) })

export type ManifestEntry = z.infer<typeof entry>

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

/** With its keys in the schema's order. Remembered, since an export writes the manifest more than once. */
const formatEntry = weakMemoize((each: ManifestEntry) => JSON.stringify(entry.parse(each)))

export function formatManifest({ exports, others }: Manifest): string {
  const lists = { exports: exports.map(formatEntry), others: others.map((other) => JSON.stringify(other)) }
  const keys = [
    ...Object.entries(TAG).map(([key, value]) => `"${key}": ${JSON.stringify(value)}`),
    ...Object.entries(lists).map(([key, list]) => {
      const lines = [...new Set(list.map((item) => `\n    ${item}`))].sort(compareCodes)
      // Each comma has a line of its own, since git cannot merge changes to two lines that touch.
      return `"${key}": [${lines.join('\n    ,')}\n  ]`
    }),
  ]
  return `{\n  ${keys.join(',\n  ')}\n}\n`
}

export function filesOf({ files, assets }: ManifestEntry): [name: string, hash: string][] {
  return [...Object.entries(files), ...Object.entries(assets)]
}

export function hashOf(content: OutputFile['content']): string {
  return digest('sha256', content).slice(0, 16)
}

export const hashOfFile = weakMemoize((file: OutputFile) => hashOf(file.content))

export function hashesByName(files: OutputFile[]): Record<string, string> {
  return Object.fromEntries(files.map((file) => [file.name, hashOfFile(file)]))
}

/** Its hash, and the one that it had before git or an editor changed its line ends. */
export function hashesOf(bytes: Buffer): string[] {
  const forms = bytes.includes('\r\n') ? [bytes, withPlainLineEnds(bytes)] : [bytes]
  return forms.map(hashOf)
}

/** Whether these bytes are that content, but for the line ends of text. */
export function holds(bytes: Buffer, content: OutputFile['content']): boolean {
  if (typeof content !== 'string') return bytes.equals(content)
  return (bytes.includes('\r\n') ? withPlainLineEnds(bytes) : bytes).equals(Buffer.from(content))
}

function withPlainLineEnds(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')
}

// A manifest says where each document is by a path from the export folder, which still holds in a clone. The manifest
// ships with the game, so a folder that is the author's rather than the project's is written as a hash of its name.

/** The steps that lead from the export folder into the project. */
const ROUTE = /^((\.\.|#[\da-f]{8})\/)*/

export function toSourcePath(source: string, folder: string): string {
  const project = projectOf(source) ?? dirname(source)
  const steps = relative(folder, source).normalize('NFC').split('/')
  const firstInProject = steps.length - relative(project, source).split('/').length
  return steps.map((step, index) => (step === '..' || index >= firstInProject ? step : hidden(step))).join('/') || '.'
}

/**
 * Where each stored path leads on this machine, which may be to nothing. If the project or the export folder has been
 * moved, most of the paths that share a route are found in one of `projects` instead.
 */
export function locateSources(stored: string[], folder: string, projects: string[]): Map<string, string> {
  const spelling = new Spelling(folder, { namesIn })
  const located = new Map<string, string>()
  for (const [route, paths] of groupBy(new Set(stored), (path) => ROUTE.exec(path)?.[0] ?? '')) {
    const placeIn = (root: string, path: string): string => spelling.of(join(root, path.slice(route.length)))
    const foundIn = (root: string): number => paths.filter((path) => existsSync(placeIn(root, path))).length
    const stated = follow(route, folder)
    const isMoved = !projects.includes(stated) && foundIn(stated) === 0
    const root = (isMoved && projects.find((each) => foundIn(each) >= paths.length / 2)) || stated
    for (const path of paths) located.set(path, placeIn(root, path))
  }
  return located
}

function follow(route: string, folder: string): string {
  const named = (step: string, parent: string): string =>
    (step !== '..' && namesIn(parent).find((name) => hidden(name) === step)) || step
  return route
    .split('/')
    .filter(Boolean)
    .reduce((parent, step) => join(parent, named(step, parent)), folder)
}

function hidden(name: string): string {
  return `#${hashOf(foldName(name)).slice(0, 8)}`
}
