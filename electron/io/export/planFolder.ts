import { existsSync } from 'node:fs'
import { difference, uniq } from 'es-toolkit'
import { join } from 'pathe'
import { groupBy } from '#shared/base/collections'
import { fileNameFor, foldName, numberedName } from '#shared/base/names'
import { isWithin } from '#shared/base/paths'
import { InputError, type Problem } from '#shared/base/problems'
import type { AssetNamer, DocumentExport } from '#shared/convert/format'
import type { RuntimeLanguage } from '#shared/document/exportOptions'
import { runtimeFor } from '#shared/formats/formats'
import type { OutputFile } from '#shared/host/host'
import { batchesOf, sharedPagesOf } from '#shared/pipeline/export/exportJobs'
import { linkedPaths } from '#shared/project/documents'
import { scopeDefinedBy } from '#shared/convert/nameConstants'
import type { LoadedDocument } from '../DocumentLoader'
import type { Documents } from '../Documents'
import { ExportFolder } from './ExportFolder'
import { FolderJobs, nameOf, type Job, type OptionLayers } from './FolderJobs'
import { addonFolderFor, staleAddonWarnings } from './godotAddon'
import { importSettingsFor } from './godotImports'
import { usersOfLostNames } from './lostNames'
import { filesOf, hashesByName, hashOfFile, toSourcePath, type ManifestEntry } from './manifest'
import { hashOfPlayer, mapsOfChangedPlayers } from './mapPlayers'

export interface PlanSettings extends OptionLayers {
  documents: Documents
  /** Folders that are being exported whole, with the documents that they give. What has left them is removed. */
  whole?: Map<string, LoadedDocument[]>
  /** Exports each document as a step of its own, for steps that are remembered. */
  apart?: boolean
}

/** A job's files, with its assets under their names in the folder. */
export interface JobOutput {
  job: Job
  entry: ManifestEntry
  assets: OutputFile[]
  files: OutputFile[]
  filesNaming: DocumentExport['filesNaming']
  problems: Problem[]
}

/** What a folder is to hold. Nothing has been written, nor compared with the disk. */
export interface FolderPlan {
  folder: ExportFolder
  outputs: JobOutput[]
  runtime: OutputFile[]
  /** The earlier entries that stay as they are, and those whose files are to be replaced or removed. */
  staying: ManifestEntry[]
  going: ManifestEntry[]
  /** Whether the game has our Godot addon. Null where nothing is exported for Godot. */
  hasAddon: boolean | null
  problems: Problem[]
}

/** An asset that a job wants a name for. */
interface Claim {
  job: Job
  asset: OutputFile
  wanted: string
  hash: string
  /** The assets of its document's last export: their hashes, by name. */
  earlier: Record<string, string>
}

export async function planFolder(path: string, askedFor: Job[], settings: PlanSettings): Promise<FolderPlan> {
  const { documents } = settings
  const exporting = askedFor.map((job) => job.document)
  const folder = await ExportFolder.read(path, exporting, documents)
  const gathered = new FolderJobs(folder, documents, settings)
  await gathered.addAskedFor(askedFor)

  const { jobs } = gathered
  await gathered.addOwners(await usersOfRenamed(jobs, folder))
  const languages = (): RuntimeLanguage[] =>
    uniq(jobs.flatMap(({ options }) => settings.flags?.runtime ?? options.runtime ?? []))
  const isForGodot = languages().includes('gdscript') || jobs.some(({ format }) => runtimeFor(format) === 'gdscript')
  const addonFolder = isForGodot ? addonFolderFor(path) : undefined
  const hasAddon = addonFolder !== undefined || languages().includes('gdscript')
  const exported = new Map<Job, DocumentExport>()
  let claims: Claim[] = []
  // Only once a document is exported is it known whether an image or a name that others use has changed.
  while (jobs.some((job) => !exported.has(job))) {
    await runJobs(gathered, exported, path, { ...settings, hasAddon })
    claims = await claimsOf(jobs, exported, folder)
    await gathered.addOwners(sharersOfChanged(claims, folder))
    await gathered.addOwners(await usersOfLostNames(exported, folder), 'export.keepsOldNames')
    await gathered.addOwners(await mapsOfChangedPlayers(exported, folder, documents), 'export.keepsOldNames')
  }

  const replaced = new Set<ManifestEntry>()
  for (const { document } of jobs) for (const entry of await folder.entriesOf(document)) replaced.add(entry)
  const untouched = folder.manifest.exports.filter((entry) => !replaced.has(entry))
  const ofFailed = await Promise.all(gathered.failed.map((document) => folder.entriesOf(document)))
  const staying = withoutGone(untouched, ofFailed.flat(), folder, settings.whole)
  // Godot refuses a second copy of the addon's classes.
  const copied = languages().filter((language) => language !== 'gdscript' || (addonFolder ?? path) === path)
  const runtime = (await Promise.all(copied.map((language) => documents.host.playerFiles(language)))).flat()

  const fixed = [...runtime, ...jobs.flatMap((job) => exported.get(job)?.files ?? [])]
  const names = nameAssets(claims, [
    ...staying.flatMap(filesOf),
    ...fixed.map(({ name }): [string, string] => [name, '']),
  ])
  const claimsByJob = groupBy(claims, (claim) => claim.job)
  const outputs = jobs.flatMap((job) => {
    const named = new Map(claimsByJob.get(job)?.map((claim) => [claim.asset, names.get(claim) ?? claim.wanted]))
    const result = exported.get(job)
    return (result && outputOf(job, result, named, gathered, folder)) ?? []
  })
  const hasScenes = hasAddon || outputs.some(({ entry }) => entry.file.endsWith('.tscn'))
  const assets = outputs.flatMap((output) => output.assets)
  if (hasScenes) runtime.unshift(...importSettingsFor(assets, folder))
  refuseClashes(outputs, runtime, staying, folder)
  refuseTwoDefinitions([...staying, ...outputs.map(({ entry }) => entry)], folder)

  const going = difference(folder.manifest.exports, staying)
  const problems = [...gathered.problems, ...jobs.flatMap((job) => exported.get(job)?.problems ?? [])]
  if (addonFolder && !copied.includes('gdscript'))
    problems.push(...(await staleAddonWarnings(addonFolder, await documents.host.playerFiles('gdscript'))))
  return { folder, outputs, runtime, staying, going, hasAddon: isForGodot ? hasAddon : null, problems }
}

/** Runs those that are not yet in `exported`, and any that are on the same pages. */
async function runJobs(
  { jobs, players }: FolderJobs,
  exported: Map<Job, DocumentExport>,
  path: string,
  { documents, apart, hasAddon }: PlanSettings & { hasAddon: boolean },
): Promise<void> {
  const { steps, host } = documents
  const isNew = (job: Job): boolean => !exported.has(job)
  const newPages = new Set(jobs.filter(isNew).flatMap((job) => sharedPagesOf(job) ?? []))
  const newDocuments = new Set(jobs.filter(isNew).map((job) => job.document))
  const due = jobs.filter((job) => newDocuments.has(job.document) || newPages.has(sharedPagesOf(job) ?? ''))
  for (const { jobs: batched, documents: members, settings: own } of batchesOf(due, apart)) {
    const settings = { ...own, hasAddon }
    const [{ format, exporter }] = batched
    const playerOf = new Map(batched.map((job) => [job.document, players.get(job)?.data]))
    const resolved = await Promise.all(
      members.map(async (member) => ({
        ...(await documents.resolve(member)),
        ...(exporter.showsSprites && { sprites: await documents.spritesOn(member) }),
        player: playerOf.get(member),
      })),
    )
    const named = resolved.map(({ file, name, player }) => [file, name, player])
    const step = JSON.stringify(['export', path, format, settings, named])
    const contents = resolved.flatMap(({ content, sprites }) => [content, ...(sprites?.values() ?? [])])
    const results = await steps.run(step, contents, () => {
      steps.dependOn(contents.flatMap((content) => linkedPaths(content)))
      return exporter.export(resolved, host, settings)
    })
    const byDocument = new Map(members.map((member, index) => [member, results[index]]))
    for (const job of batched) {
      const result = byDocument.get(job.document)
      if (result) exported.set(job, result)
    }
  }
}

async function claimsOf(jobs: Job[], exported: Map<Job, DocumentExport>, folder: ExportFolder): Promise<Claim[]> {
  const claims: Claim[] = []
  for (const job of jobs) {
    const earlier = Object.assign({}, ...(await folder.entriesOf(job.document)).map(({ assets }) => assets))
    for (const asset of exported.get(job)?.assets ?? []) {
      claims.push({ job, asset, wanted: asset.name, hash: hashOfFile(asset), earlier })
    }
  }
  return claims
}

/** The entries that name an image which has changed. Pages are left out: who shares those is known beforehand. */
function sharersOfChanged(claims: Claim[], { manifest }: ExportFolder): ManifestEntry[] {
  const changed = claims.flatMap((claim) => {
    const name = earlierName(claim)
    return claim.asset.page || name === undefined || claim.earlier[name] === claim.hash ? [] : name
  })
  const names = [...new Set(changed)]
  return manifest.exports.filter(({ assets }) => names.some((name) => name in assets))
}

/** The entries that name a document which now differs from that name in case, and so replaces its files. */
async function usersOfRenamed(jobs: Job[], folder: ExportFolder): Promise<ManifestEntry[]> {
  const oldNames = new Set<string>()
  for (const { document } of jobs) {
    for (const { name } of await folder.entriesOf(document)) if (name !== document.name) oldNames.add(name)
  }
  return folder.manifest.exports.filter(({ needs = [] }) => needs.some((name) => oldNames.has(name)))
}

/** Leaves out the entries whose documents have left a folder that is exported whole, unless one that stays needs them. */
function withoutGone(
  entries: ManifestEntry[],
  kept: ManifestEntry[],
  folder: ExportFolder,
  whole = new Map<string, LoadedDocument[]>(),
): ManifestEntry[] {
  function isGone(entry: ManifestEntry): boolean {
    const source = folder.sourceOf(entry)
    if (source === undefined) return false
    const given = whole.get(source)
    if (given?.every(({ file }) => file === null)) return !given.some(({ name }) => name === entry.name)
    return [...whole.keys()].some((root) => isWithin(root, source)) && !existsSync(source)
  }
  const staying = new Set(entries.filter((entry) => kept.includes(entry) || !isGone(entry)))
  for (const { needs = [] } of staying) for (const entry of entries) if (needs.includes(entry.name)) staying.add(entry)
  return [...staying]
}

/** Undefined where the format has nothing to write, as for the GIF of a sprite without animations. */
function outputOf(
  job: Job,
  exported: DocumentExport,
  named: Map<OutputFile, string>,
  gathered: FolderJobs,
  folder: ExportFolder,
): JobOutput | undefined {
  const names = new Map(Array.from(named, ([asset, name]) => [asset.name, name]))
  const filesNaming = (rename: AssetNamer): OutputFile[] =>
    exported.filesNaming((wanted) => rename(names.get(wanted) ?? wanted))
  const isRenamed = [...names].some(([wanted, name]) => wanted !== name)
  const files = isRenamed ? filesNaming((name) => name) : exported.files
  const main = files.at(-1)
  if (!main) return undefined

  const { name, content, source, slicing } = job.document
  const needs = gathered.needs.get(job) ?? []
  const media = [...named].flatMap(([asset, name]) => (asset.isMedia ? name : []))
  const entry: ManifestEntry = {
    name,
    kind: content.kind,
    format: job.format,
    file: main.name,
    data: files.find((file) => file.name === `${fileNameFor(name)}.json`)?.name,
    media: media.length > 0 ? media : undefined,
    source: source && toSourcePath(source, folder.realPath),
    slicing,
    needs: needs.length > 0 ? needs.map((needed) => needed.name) : undefined,
    playedBy: gathered.players.get(job)?.data.sprite,
    playerHash: hashOfPlayer(gathered.players.get(job)),
    view: gathered.pageSettings.get(job)?.view,
    start: gathered.pageSettings.get(job)?.start,
    options: job.options,
    files: hashesByName(files),
    assets: Object.fromEntries(Array.from(named, ([asset, name]) => [name, hashOfFile(asset)])),
  }
  const assets = Array.from(named, ([asset, name]) => ({ ...asset, name }))
  return { job, entry, files, filesNaming, assets, problems: exported.problems }
}

/** Names that differ only in case are one file on Windows and macOS, so they clash everywhere. */
function refuseClashes(
  outputs: JobOutput[],
  runtime: OutputFile[],
  staying: ManifestEntry[],
  folder: ExportFolder,
): void {
  const holders = new Map<string, { owner: string; document?: LoadedDocument; hash?: string }>()
  for (const { name } of runtime) holders.set(foldName(name), { owner: '--runtime' })
  for (const entry of staying) {
    for (const [name] of filesOf(entry)) holders.set(foldName(name), { owner: folder.sourceOf(entry) ?? entry.name })
  }
  for (const { job, entry } of outputs) {
    const { document } = job
    // The main file is last, and is the one to name.
    for (const [name, hash] of Object.entries(entry.files).toReversed()) {
      const [path, holder] = [join(folder.path, name), holders.get(foldName(name))]
      if (holder && holder.document !== document) {
        throw new InputError(path, 'export.twoOwners', { first: holder.owner, second: nameOf(document) })
      }
      if (holder && holder.hash !== hash)
        throw new InputError(path, 'export.twoTargets', { document: nameOf(document) })
      holders.set(foldName(name), { owner: nameOf(document), document, hash })
    }
  }
}

/** A game would not compile with both `orc-1.names.cs` and `orc1.names.cs`. */
function refuseTwoDefinitions(entries: ManifestEntry[], folder: ExportFolder): void {
  const definers = new Map<string, string>()
  for (const { name, files } of entries) {
    for (const file of Object.keys(files)) {
      const defined = scopeDefinedBy(file)
      if (!defined) continue
      const key = `${defined.scope}.${defined.extension}`
      const first = definers.get(key) ?? name
      if (first !== name)
        throw new InputError(join(folder.path, file), 'export.twoDefinitions', {
          first,
          second: name,
          scope: defined.scope,
        })
      definers.set(key, name)
    }
  }
}

/**
 * Gives each asset a name that nothing else has: `rock.png`, or else `rock.2.png`. Equal assets share a name. A game may
 * load one by its name, so the document that had a name keeps it. `taken` are the files that stay.
 */
function nameAssets(claims: Claim[], taken: [name: string, hash: string][]): Map<Claim, string> {
  const held = groupBy(taken, ([name]) => foldName(name))
  const ranked = claims.map((claim) => {
    const earlier = earlierName(claim)
    const rank =
      earlier === undefined ? 3 : earlier !== claim.wanted ? 2 : claim.earlier[earlier] === claim.hash ? 0 : 1
    return { claim, earlier, rank }
  })
  const names = new Map<Claim, string>()
  for (const { claim, earlier } of ranked.sort((a, b) => a.rank - b.rank)) {
    const isOpen = (name: string): boolean =>
      // `Rock.png` and `rock.png` are one file on some disks and two on others, so they cannot be shared.
      (held.get(foldName(name)) ?? []).every(([other, hash]) => other === name && hash === claim.hash)
    let name = isOpen(claim.wanted) ? claim.wanted : (earlier ?? claim.wanted)
    for (let number = 2; !isOpen(name); number++) name = numberedName(claim.wanted, number)
    held.set(foldName(name), [[name, claim.hash]])
    names.set(claim, name)
  }
  return names
}

/** The name that the asset had in its document's last export. */
function earlierName({ wanted, earlier }: Claim): string | undefined {
  if (wanted in earlier) return wanted
  return Object.keys(earlier).find((name) => name.replace(/\.\d+(?=\.[^.]+$)/, '') === wanted)
}
