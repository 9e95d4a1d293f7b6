import { uniq, uniqBy } from 'es-toolkit'
import { z } from 'zod'
import { groupBy } from '#shared/base/collections'
import { isWithin, splitPath } from '#shared/base/paths'
import type { Problem } from '#shared/base/problems'
import { kindNamedBy } from '#shared/check/references'
import { namesShippedSprite, type Reference } from '#shared/document/references'
import { formatsFor } from '#shared/formats/formats'
import { sharedPagesOf } from '#shared/pipeline/export/exportJobs'
import { documentKindOf, referencesOf, type Content } from '#shared/project/documents'
import { compileSprite } from '#shared/sprite/compile'
import { graphOf } from '#shared/sprite/graph'
import type { LoadedDocument } from '../../io/DocumentLoader'
import { problemsOf } from '../../io/documentProblems'
import type { Documents } from '../../io/Documents'
import type { ExportOrder, PreparedExport } from '../../io/export/exportOrders'
import type { Job } from '../../io/export/FolderJobs'
import { hashOf, hashOfFile } from '../../io/export/manifest'
import type { FolderPlan, JobOutput } from '../../io/export/planFolder'
import { namesMentioned } from '../../io/export/SourceFiles'
import { footprint, together, type FileStamp, type Stamps } from '../../io/stamps'

/** What one document's export rested on, and what came of it. */
export const documentRecord = footprint.extend({
  file: z.string(),
  /** Of its file and its footprint. Empty where it must be exported again whatever they do. */
  stamp: z.string(),
  /** The documents whose every change concerns it. */
  parts: z.array(z.string()),
  /** The sprites that it only names, which concern it when their `face` changes. */
  sprites: z.array(z.string()),
  face: z.string(),
  /** The names of the files that it refers to. */
  mentions: z.string(),
  /** One that a later run has found intact gets a stamp, and is not read again while that holds. */
  outputs: z.array(z.object({ folder: z.string(), name: z.string(), hash: z.string(), stamp: z.string().optional() })),
  /** It is always taken, though that is no change to others. */
  isUnsettled: z.boolean(),
  warnings: z.array(z.custom<Problem>()),
})

export type DocumentRecord = z.infer<typeof documentRecord>

/** A sprite's names that another document can be wrong about. */
function faceOf(content: Content): string {
  if (content.kind !== 'sprite') return content.kind
  const named = [compileSprite(content).animations, graphOf(content).triggers]
  return hashOf(JSON.stringify(named.map((list) => list.map(({ name }) => name))))
}

export function stampOf(record: Pick<DocumentRecord, 'file' | 'files' | 'trees'>, stamps: Stamps): FileStamp {
  return together([stamps.ofFile(record.file), stamps.ofSettings(splitPath(record.file)[0]), stamps.of(record)])
}

/** An export that has been prepared. */
export interface ExportAttempt {
  opened: LoadedDocument[]
  orders: ExportOrder[]
  prepared: PreparedExport
  documents: Documents
  /** Those of the source and of the export. */
  problems: Problem[]
}

/** A file that had not settled when the export started may have changed again, unseen. */
export async function recordsOf(attempt: ExportAttempt, stamps: Stamps, startMs: number): Promise<DocumentRecord[]> {
  const { opened, prepared, documents, problems } = attempt
  const everyOutput = prepared.changes.flatMap(({ plan }) => outputsOf(plan))
  const byDocument = groupBy(everyOutput, ({ job }) => job.document)
  const byPages = groupBy(everyOutput, ({ job }) => sharedPagesOf(job))

  async function recordOf(document: LoadedDocument, file: string): Promise<DocumentRecord> {
    const outputs = byDocument.get(document) ?? []
    const references = referencesOf((await documents.resolve(document)).content).filter(isToFile)
    // A map's export says how its player is played, which takes all of that sprite to work out.
    const isPlayed = outputs.some(({ entry }) => entry.playedBy)
    const isOnlyNamed = ({ role }: Reference): boolean => namesShippedSprite(role) || (role === 'preview' && !isPlayed)
    const drawn = outputs.some(({ job }) => job.exporter.showsSprites)
      ? (await documents.spritesOn(document)).keys()
      : []
    const sharers = outputs.flatMap(({ job }) => (sharedPagesOf(job) && byPages.get(sharedPagesOf(job))) || [])
    const { files: read = [], trees = [] } = document.footprint ?? {}
    const files = uniq([...read, ...pathsOf(references.filter((each) => !kindNamedBy(each)))]).filter(
      (path) => !trees.some((tree) => isWithin(tree, path)),
    )
    const { text, settledMs } = stampOf({ file, files, trees }, stamps)
    const said = [...(await problemsOf(document, documents)), ...outputs.flatMap((output) => output.problems)]
    return {
      file,
      files,
      trees,
      stamp: settledMs < startMs && !said.some(mayPass) ? text : '',
      parts: uniq([
        ...pathsOf(references.filter((each) => kindNamedBy(each) && !isOnlyNamed(each))),
        ...drawn,
        ...sharers.map(({ job }) => job.document.file ?? ''),
      ]),
      sprites: uniq(pathsOf(references.filter(isOnlyNamed))),
      face: faceOf(document.content),
      mentions: namesMentioned(pathsOf(references)),
      outputs: outputs.flatMap(({ hashed }) => hashed),
      // A numbered name is given up once the plain one is free, and a document with nowhere to go is warned about.
      isUnsettled:
        outputs.some(({ assets }) => assets.some(({ name }) => NUMBERED.test(name))) ||
        (outputs.length === 0 && formatsFor(document.content.kind).length > 0),
      warnings: outputs.length > 0 ? said : [],
    }
  }

  const records: DocumentRecord[] = []
  for (const document of opened) if (document.file !== null) records.push(await recordOf(document, document.file))
  return withOtherProblems(withTakers(records, attempt), problems)
}

/** A runtime's many files count as those of the first document that asks for it. */
function outputsOf({ folder, outputs, runtime }: FolderPlan): (JobOutput & { hashed: DocumentRecord['outputs'] })[] {
  const firsts = uniqBy(outputs, ({ job }) => job.options.runtime)
  return outputs.map((output) => {
    const { assets, files, entry } = output
    const hashed = [...assets, ...(firsts.includes(output) ? runtime : []), ...files].map((file) => {
      return { folder: folder.path, name: file.name, hash: entry.assets[file.name] || hashOfFile(file) }
    })
    return { ...output, hashed }
  })
}

/** What goes to a folder only because others need it there is exported only with them, so each is a part of the other. */
function withTakers(records: DocumentRecord[], { orders, prepared }: ExportAttempt): DocumentRecord[] {
  const ordersOf = groupBy(orders, ({ document }) => document)
  const isOrdered = ({ document, format }: Job, folder: string): boolean =>
    ordersOf.get(document)?.some(({ target }) => target.folder === folder && target.format === format) ?? false
  const takenAlong = new Set(
    prepared.changes.flatMap(({ plan }) =>
      plan.outputs.flatMap(({ job }) => (isOrdered(job, plan.folder.path) ? [] : job.document.file)),
    ),
  )
  const links = records.flatMap(({ file, parts, sprites }) =>
    [...parts, ...sprites]
      .filter((to) => takenAlong.has(to))
      .flatMap((to) => [
        { from: file, to },
        { from: to, to: file },
      ]),
  )
  const linksOf = groupBy(links, ({ from }) => from)
  return records.map((record) => ({
    ...record,
    parts: uniq([...record.parts, ...pathsOf(linksOf.get(record.file) ?? [])]),
  }))
}

const NUMBERED = /\.\d+\.[^.]+$/

/** Whether it may come or go though none of the document's files changes: a missing one is searched for everywhere. */
function mayPass({ severity, key }: Problem): boolean {
  return severity === 'error' || ['move.found', 'files.missing', 'check.missingFile'].includes(key)
}

/** A problem that no record holds is said again only if its document is exported again. */
function withOtherProblems(records: DocumentRecord[], problems: Problem[]): DocumentRecord[] {
  const held = new Set(records.flatMap(({ warnings }) => warnings.map((each) => JSON.stringify(each))))
  // Archives are looked at in every run.
  const others = problems.filter((each) => !held.has(JSON.stringify(each)) && !each.key.startsWith('unpack.'))
  const files = new Set(others.map(({ file }) => file))
  const restsOn = (record: DocumentRecord, file: string): boolean =>
    record.file === file || record.files.includes(file) || record.trees.some((tree) => isWithin(tree, file))
  const isAnyones = [...files].some((file) => !documentKindOf(file) && !records.some((each) => restsOn(each, file)))
  return records.map((record) =>
    isAnyones || [...files].some((file) => restsOn(record, file)) ? { ...record, isUnsettled: true } : record,
  )
}

function isToFile({ role }: Reference): boolean {
  return role !== 'object' && role !== 'origin' && role !== 'target'
}

function pathsOf(references: { to: string }[]): string[] {
  return references.map(({ to }) => to)
}
