import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { attempt, memoize, minBy, uniqBy } from 'es-toolkit'
import { z } from 'zod'
import { groupBy } from '#shared/base/collections'
import { foldName } from '#shared/base/names'
import { childOf } from '#shared/base/paths'
import type { Problem } from '#shared/base/problems'
import { MANIFEST_NAME } from '#shared/document/exportTarget'
import { currentLanguage } from '#shared/messages/translate'
import { linkedPaths } from '#shared/project/documents'
import type { PreparedExport } from '../../io/export/exportOrders'
import { addonFolderFor } from '../../io/export/godotAddon'
import { formatManifest, hashesOf, hashOf } from '../../io/export/manifest'
import { alsoAmong } from '../../io/export/SourceFiles'
import { codecFile } from '../../io/nativeCodec'
import { realPathOf } from '../../io/realPath'
import { Stamps } from '../../io/stamps'
import { readState, saveStateQuickly, stateFolder } from '../../io/stateFolder'
import { documentRecord, recordsOf, stampOf, type DocumentRecord, type ExportAttempt } from './records'

/** Only an exported document's files are remembered for finding them after a move, and not for ever. */
const LONGEST_KEPT_MS = 7 * 86_400_000

const stored = z.object({
  program: z.string(),
  /** When every document was last exported. */
  wholeMs: z.number(),
  /** Each export folder, where it really is, its manifest's hash, and its plan's `hasAddon`. */
  folders: z.array(z.tuple([z.string(), z.string(), z.string(), z.boolean().nullable()])),
  documents: z.array(documentRecord),
})

/**
 * What the same call did last time, so that a workspace's documents can be left out where nothing has changed. The rest
 * go through the ordinary export. Whatever is in doubt is not left out.
 */
export class LastExport {
  readonly #startMs = Date.now()
  readonly #stamps = new Stamps()
  readonly #file: string
  readonly #program: string
  readonly #before: z.infer<typeof stored> | undefined
  /** By file. Undefined until the workspace has been listed. */
  #leftOut: Map<string, DocumentRecord> | undefined
  #records: DocumentRecord[] = []

  /** `call` is all that the user asked for. */
  constructor(call: object) {
    this.#file = `${stateFolder()}/exports/${hashOf(JSON.stringify([call, currentLanguage()]))}.json`
    const code = [fileURLToPath(import.meta.url), codecFile() ?? ''].map((file) => this.#stamps.ofFile(file).text)
    this.#program = [process.version, ...code].join()
    const before = readState(this.#file, stored)
    const isRecent = before && Math.abs(this.#startMs - before.wholeMs) < LONGEST_KEPT_MS
    this.#before = isRecent && before.program === this.#program ? before : undefined
  }

  /** The outputs of the documents that are left out. */
  get files(): string[] {
    return this.#kept.flatMap(({ outputs }) => outputs.map(({ folder, name }) => childOf(folder, name)))
  }

  /** What exporting them would say. */
  get warnings(): Problem[] {
    return this.#kept.flatMap(({ warnings }) => warnings)
  }

  get #kept(): DocumentRecord[] {
    return [...(this.#leftOut?.values() ?? [])]
  }

  /** A workspace's files, without the documents that need no export. */
  readonly sift = (files: string[]): string[] => {
    if (!this.#leftOut) this.#leaveOutUnchanged(files)
    return files.filter((file) => !this.#leftOut?.has(file))
  }

  readonly mentionsOf = (document: string): string | undefined => this.#leftOut?.get(document)?.mentions

  /** Gives whether any had been left out. */
  takeAll(): boolean {
    const had = this.#kept.length > 0
    this.#leftOut = new Map()
    return had
  }

  /** Takes in the documents that an export turns out to concern. If there are any, it must be prepared again. */
  async widenFor(tried: ExportAttempt): Promise<boolean> {
    this.#records = await recordsOf(tried, this.#stamps, this.#startMs)
    if (this.#drawsOnOutputs(tried)) return this.takeAll()
    const faces = new Map(this.#records.map(({ file, face }) => [file, face]))
    const count = this.#kept.length
    const refaced = (this.#before?.documents ?? []).filter(
      ({ file, face }) => !this.#leftOut?.has(file) && faces.get(file) !== face,
    )
    const named = new Set(refaced.map(({ file }) => file))
    this.#take([
      ...this.#withUsers(this.#kept.flatMap(({ file, sprites }) => (sprites.some((to) => named.has(to)) ? file : []))),
      ...tried.prepared.jobs.flatMap(({ document }) => document.file ?? []),
      ...this.#records.flatMap(({ parts, sprites }) => [...parts, ...sprites]),
    ])
    return this.#kept.length < count
  }

  /** Once the export is written. */
  save({ changes }: PreparedExport): void {
    if (this.#records.length === 0) return
    const folders: z.infer<typeof stored>['folders'] = changes.map(({ plan: { folder, hasAddon }, manifest }) => [
      folder.path,
      folder.realPath,
      hashOf(formatManifest(manifest)),
      hasAddon,
    ])
    const earlier = this.#kept.length > 0 ? this.#before : undefined
    saveStateQuickly(this.#file, {
      program: this.#program,
      wholeMs: earlier?.wholeMs ?? this.#startMs,
      folders: uniqBy([...folders, ...(earlier?.folders ?? [])], ([path]) => path),
      documents: [...this.#kept, ...this.#records],
    } satisfies z.infer<typeof stored>)
  }

  /** An export that writes a file which it also reads is refused, even if only one of the two documents has changed. */
  #drawsOnOutputs({ prepared }: ExportAttempt): boolean {
    if (this.#kept.length === 0) return false
    const read = prepared.jobs.flatMap(({ document }) => linkedPaths(document.content))
    const readByKept = this.#kept.flatMap(({ files }) => files)
    return alsoAmong(read, this.files).length > 0 || alsoAmong(prepared.summary.files, readByKept).length > 0
  }

  #leaveOutUnchanged(files: string[]): void {
    this.#leftOut = new Map()
    const { folders = [], documents = [] } = this.#before ?? {}
    const hashesAt = memoize((file: string) => attempt(() => hashesOf(readFileSync(file)))[1] ?? [])
    const holds = (folder: string, name: string, hash: string): boolean =>
      hashesAt(childOf(folder, name)).includes(hash)
    const isAsLeft = folders.every(
      ([path, real, hash, hadAddon]) =>
        realPathOf(path) === real &&
        holds(path, MANIFEST_NAME, hash) &&
        (hadAddon === null || hadAddon === (addonFolderFor(path) !== undefined)),
    )
    // A link that is spelt in another case may lead to either of two such files.
    const hasNamesakes = new Set(files.map(foldName)).size < files.length
    if (!isAsLeft || hasNamesakes) return

    const byFile = new Map(documents.map((record) => [record.file, record]))
    const present = files.flatMap((file) => byFile.get(file) ?? [])
    const leftOut = (this.#leftOut = new Map(present.map((record) => [record.file, record])))
    const isChanged = (record: DocumentRecord): boolean =>
      record.stamp !== stampOf(record, this.#stamps).text ||
      [...record.parts, ...record.sprites].some((file) => !leftOut.has(file))
    const isIntact = (output: DocumentRecord['outputs'][number]): boolean => {
      const { text, settledMs } = this.#stamps.ofFile(childOf(output.folder, output.name))
      if (output.stamp !== text && !holds(output.folder, output.name, output.hash)) return false
      if (settledMs < this.#startMs) output.stamp = text
      return true
    }
    const isDue = ({ isUnsettled, outputs }: DocumentRecord): boolean => isUnsettled || !outputs.every(isIntact)
    this.#take([...this.#withUsers(filesOf(present.filter(isChanged))), ...filesOf(present.filter(isDue))])

    // Each folder must be looked at, to lose the exports of documents that have gone.
    for (const [path] of folders) {
      const there = present.filter(({ outputs }) => outputs.some(({ folder }) => folder === path))
      const simplest = minBy(there, ({ parts, sprites }) => parts.length + sprites.length)
      if (simplest && there.every(({ file }) => leftOut.has(file))) this.#take([simplest.file])
    }
  }

  /** With the documents that these are parts of, and so on. */
  #withUsers(files: string[]): string[] {
    const links = this.#kept.flatMap(({ file, parts }) => parts.map((part) => ({ file, part })))
    const users = groupBy(links, ({ part }) => part)
    const all = new Set(files)
    for (const part of all) for (const { file } of users.get(part) ?? []) all.add(file)
    return [...all]
  }

  /** With all that they refer to, which an export takes along. */
  #take(files: string[]): void {
    const wanted = new Set(files)
    for (const file of wanted) {
      const { parts = [], sprites = [] } = this.#leftOut?.get(file) ?? {}
      this.#leftOut?.delete(file)
      for (const to of [...parts, ...sprites]) wanted.add(to)
    }
  }
}

function filesOf(records: DocumentRecord[]): string[] {
  return records.map(({ file }) => file)
}
