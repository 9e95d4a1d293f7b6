import { existsSync } from 'node:fs'
import { isEqual, pick } from 'es-toolkit'
import { foldName } from '#shared/base/names'
import { failure, isError, warning, type Problem } from '#shared/base/problems'
import { kindNamedBy } from '#shared/check/references'
import type { ExportOptions, OptionOverrides } from '#shared/document/exportOptions'
import type { ExportTarget } from '#shared/document/exportTarget'
import { namesShippedSprite } from '#shared/document/references'
import { allTargetsOf, DEFAULT_FORMAT, exporterFor } from '#shared/formats/formats'
import { following, jobFor, sharedPagesOf, type ExportJob } from '#shared/pipeline/export/exportJobs'
import { referencesOf } from '#shared/project/documents'
import type { LoadedDocument } from '../DocumentLoader'
import { problemsOf } from '../documentProblems'
import type { Documents } from '../Documents'
import type { ExportFolder } from './ExportFolder'
import type { ManifestEntry } from './manifest'
import { playerOf, type ExportedPlayer } from './mapPlayers'
import { pageSettingsOf, type PageSettings } from './pageSettings'

export type Job = ExportJob<LoadedDocument>

/** What is said of a document that should have been exported too, and could not be. */
type LeftWarning = 'export.keepsOldImages' | 'export.keepsOldNames'

/** The options for a document that is taken along: its own lie over `defaults`, and under `flags`. */
export interface OptionLayers {
  defaults?: ExportOptions
  /** The workspace's. */
  targets?: ExportTarget[]
  flags?: OptionOverrides
}

/**
 * All that must be exported for a folder to stay whole: the jobs that were asked for, their documents' other formats,
 * the documents that they need, and those that share their pages. A document with an error is left out.
 */
export class FolderJobs {
  readonly jobs: Job[] = []
  readonly problems: Problem[] = []
  /** What each job takes along. */
  readonly needs = new Map<Job, LoadedDocument[]>()
  readonly players = new Map<Job, ExportedPlayer | undefined>()
  /** Of each map, for the page that plays an export. */
  readonly pageSettings = new Map<Job, PageSettings>()
  readonly #byDocument = new Map<LoadedDocument, Job[]>()
  readonly #firstOnPages = new Map<string, Job>()
  readonly #worlds = new Set<LoadedDocument>()
  readonly #isExportable = new Map<LoadedDocument, boolean>()

  constructor(
    private readonly folder: ExportFolder,
    private readonly documents: Documents,
    private readonly layers: OptionLayers,
  ) {}

  /** Those that have an error, and so keep their last export. */
  get failed(): LoadedDocument[] {
    return [...this.#isExportable].flatMap(([document, isExportable]) => (isExportable ? [] : document))
  }

  async addAskedFor(jobs: Job[]): Promise<void> {
    for (const job of jobs) {
      if (!(await this.#check(job.document))) continue
      const added = this.#add(job)
      if (isEqual(added.options, job.options)) continue
      const other = this.#firstOnPages.get(sharedPagesOf(job) ?? '')?.document.name ?? ''
      this.problems.push(
        warning(nameOf(job.document), 'export.overruled', { pages: job.options.sharedPages ?? '', other }),
      )
    }
    await this.#complete()
  }

  /** Brings in the owners of entries whose files are about to change. One that cannot be had keeps the old files. */
  async addOwners(entries: ManifestEntry[], ifLeft?: LeftWarning): Promise<void> {
    for (const entry of entries) await this.#addOwner(entry, { ifLeft })
    await this.#complete()
  }

  async #complete(): Promise<void> {
    // The list grows meanwhile.
    for (const job of this.jobs) if (!this.needs.has(job)) await this.#followFrom(job)
    for (let stuck = await this.#findStuck(); stuck; stuck = await this.#findStuck()) {
      const [document, needed] = stuck
      // A world and its rooms may have come from one source.
      const lacking = nameOf(needed) === nameOf(document) ? needed.name : nameOf(needed)
      this.problems.push(failure(nameOf(document), 'export.needsFailed', { needed: lacking }))
      for (const job of this.#byDocument.get(document) ?? []) this.jobs.splice(this.jobs.indexOf(job), 1)
      this.#byDocument.delete(document)
      this.#isExportable.set(document, false)
    }
  }

  async #followFrom(job: Job): Promise<void> {
    const { document, exporter } = job
    for (const { format, file, options } of await this.folder.entriesOf(document)) {
      // Deleting its file is how a format is given up.
      if (this.folder.has(file) && exporterFor(document.content.kind, format))
        this.#join(jobFor(document, format, options))
    }

    const needed = exporter.isPicture ? [] : await this.#neededBy(document)
    const player = exporter.namesPlayer ? await playerOf(document, this.documents) : undefined
    this.players.set(job, player)
    if (job.options.runtime === 'phaser' && document.content.kind === 'map') {
      this.pageSettings.set(job, await pageSettingsOf(document.file, document.content))
      if (player && !needed.includes(player.sprite)) needed.push(player.sprite)
    }
    this.needs.set(job, needed)
    for (const other of needed) if (await this.#check(other)) this.#join(await this.#takeAlong(other, job))
    await this.#addWorldOf(document)

    const pages = sharedPagesOf(job)
    if (pages === undefined || this.#firstOnPages.get(pages) !== job) return
    for (const entry of this.folder.manifest.exports) if (sharedPagesOf(entry) === pages) await this.#addOwner(entry)
  }

  /** A room's size is in its world's export, and its edges decide its neighbours' tiles. */
  async #addWorldOf(room: LoadedDocument): Promise<void> {
    const world = await this.documents.worldOf(room)
    if (!world || this.#worlds.has(world)) return
    this.#worlds.add(world)
    for (const other of [world, ...(await this.documents.roomsOf(world)).values()])
      for (const entry of await this.folder.entriesOf(other)) await this.#addOwner(entry, { successor: other })
  }

  async #neededBy(document: LoadedDocument): Promise<LoadedDocument[]> {
    const { content: resolved } = await this.documents.resolve(document)
    const references = referencesOf(resolved).filter(
      ({ role }) => namesShippedSprite(role) || role === 'file' || role === 'room',
    )
    const needed: LoadedDocument[] = []
    for (const file of new Set(references.filter(kindNamedBy).map(({ to }) => to))) {
      needed.push(await this.documents.follow(document, file))
    }
    return needed.filter(({ content }) => exporterFor(content.kind, DEFAULT_FORMAT))
  }

  /** In the same format where that suits it, and with the options that it has for this folder already. */
  async #takeAlong(document: LoadedDocument, { format: wanted, ...taker }: Job): Promise<Job> {
    const { defaults, targets = [], flags } = this.layers
    const format = exporterFor(document.content.kind, wanted) ? wanted : DEFAULT_FORMAT
    const target = allTargetsOf(document, targets).find(({ folder }) => folder === this.folder.path)
    const earlier = (await this.folder.entriesOf(document)).find(
      ({ file, takenOver }) => !takenOver && file.endsWith('.json'),
    )
    // A world's options are for its rooms.
    if (taker.document.content.kind === 'world') return jobFor(document, format, taker.options, target, flags)
    if (target) return jobFor(document, format, defaults, target, flags)
    // A game that has a map's names as types needs those of the sprites on it.
    const names = taker.options.types ? pick(taker.options, ['types', 'runtime']) : {}
    return jobFor(document, format, earlier?.options ?? defaults, names, flags)
  }

  /** `successor` takes the place of what the entry was made from, as a saved map does of its LDtk project. */
  async #addOwner(
    entry: ManifestEntry,
    { successor, ifLeft = 'export.keepsOldImages' }: { successor?: LoadedDocument; ifLeft?: LeftWarning } = {},
  ): Promise<void> {
    const source = this.folder.sourceOf(entry)
    const isThere = [...this.#isExportable.keys()].some(
      (each) => each === successor || (each.source === source && foldName(each.name) === foldName(entry.name)),
    )
    if (isThere || !this.folder.has(entry.file)) return
    const owner = successor ?? (await this.folder.ownerOf(entry))
    const isUsable = owner && exporterFor(owner.content.kind, entry.format)
    if (!isUsable || (await problemsOf(owner, this.documents)).some(isError)) {
      if (source !== undefined && existsSync(source)) this.problems.push(warning(source, ifLeft))
      return
    }
    this.#isExportable.set(owner, true)
    this.#join(jobFor(owner, entry.format, entry.options))
  }

  /** A document, and one that it needs which can neither be exported nor is in the folder from before. */
  async #findStuck(): Promise<[LoadedDocument, LoadedDocument] | undefined> {
    for (const job of this.jobs) {
      for (const needed of this.needs.get(job) ?? []) {
        if (this.#byDocument.has(needed)) continue
        const earlier = await this.folder.entriesOf(needed)
        if (!earlier.some(({ file }) => this.folder.has(file))) return [job.document, needed]
      }
    }
    return undefined
  }

  /** Adds a job that nobody asked for, unless its document goes out in that format already. */
  #join(job: Job): void {
    const siblings = this.#byDocument.get(job.document) ?? []
    if (siblings.some(({ format }) => format === job.format)) return
    this.#add(siblings.reduceRight((follower, sibling) => following(sibling, follower), job))
  }

  /** Shared pages take the options of the first job that names them. */
  #add(wanted: Job): Job {
    const pages = sharedPagesOf(wanted)
    const leader = pages === undefined ? undefined : this.#firstOnPages.get(pages)
    const job = leader ? following(leader, wanted) : wanted
    if (pages !== undefined && !leader) this.#firstOnPages.set(pages, job)
    this.jobs.push(job)
    this.#byDocument.set(job.document, [...(this.#byDocument.get(job.document) ?? []), job])
    return job
  }

  /** Whether a document can be exported. Its problems are noted the first time. */
  async #check(document: LoadedDocument): Promise<boolean> {
    const known = this.#isExportable.get(document)
    if (known !== undefined) return known
    const problems = await problemsOf(document, this.documents)
    const isExportable = !problems.some(isError)
    this.problems.push(...problems, ...(isExportable ? [] : [warning(nameOf(document), 'export.leftAsItWas')]))
    this.#isExportable.set(document, isExportable)
    return isExportable
  }
}

export function nameOf({ name, file, source }: LoadedDocument): string {
  return source ?? file ?? name
}
