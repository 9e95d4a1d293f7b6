import { dirname, join } from 'pathe'
import { isError, toProblem, type Problem } from '#shared/base/problems'
import { CONFIG_NAME, isConfigFile } from '#shared/project/workspace/config'
import type { LoadedDocument } from '../io/DocumentLoader'
import type { Documents } from '../io/Documents'
import { kindOf } from '../io/listFiles'
import { withoutFound } from '../io/MovedFiles'
import { realPathOf } from '../io/realPath'
import { readWorkspaceConfig, workspaceOf } from '../io/workspace'
import { openSource, type SourceSettings } from './source'

export interface OpenedSources {
  opened: LoadedDocument[]
  /** The folders that were read whole, with their documents. */
  whole: Map<string, LoadedDocument[]>
  /** Those that are no one document's. */
  problems: Problem[]
  /** A source gave nothing but errors. */
  hasFailed: boolean
}

/**
 * The sources' documents, up to date with the artist's files. Every source is tried, so that one run lists all that is
 * wrong. A document that is reached twice, alone and through its workspace, counts once.
 */
export async function openSources(
  sources: string[],
  settings: Omit<SourceSettings, 'host'>,
  documents: Documents,
): Promise<OpenedSources> {
  const { host, steps } = documents
  const result: OpenedSources = { opened: [], whole: new Map(), problems: [], hasFailed: false }

  async function open(source: string): Promise<void> {
    const imported = await steps.run(`open ${source}`, [], async () => {
      steps.dependOn([source, ...(await archivesOf(source))])
      return openSource(source, { ...settings, host, onUnpacked: (files) => steps.takeIn(files) })
    })
    const { workspace, isUnpacked } = imported
    const own: LoadedDocument[] = []
    for (const document of imported.documents) {
      const { file } = document
      // What could not be read may be a part of any of a folder's sprites.
      if (file === null && imported.problems.some(isError)) continue
      if (file === null) {
        const problems = imported.documents.length === 1 ? imported.problems : []
        const slicing = isUnpacked ? undefined : settings.options
        own.push(await documents.add({ ...document, source, slicing, problems }, workspace))
      } else if (!documents.has(file)) {
        own.push(await documents.refresh({ ...document, source: isUnpacked ? source : file }, workspace))
      }
    }
    const told = new Set(own.flatMap(({ problems }) => problems.map((problem) => JSON.stringify(problem))))
    const untold = imported.problems.filter((problem) => !told.has(JSON.stringify(problem)))
    result.problems.push(...withoutFound(untold, own))
    result.opened.push(...own)
    result.hasFailed ||= own.length === 0 && imported.problems.some(isError)
    const folder = isConfigFile(source) ? dirname(source) : source
    if (own.length > 0 && (await isWhole(folder))) result.whole.set(realPathOf(folder), own)
  }

  for (const source of new Set(sources)) {
    await open(source).catch((error: unknown) => {
      result.problems.push(toProblem(error, source))
      result.hasFailed = true
    })
  }
  return result
}

/** The same, with an exported room as a room of its world, since that is how it is played. */
export async function openToPlay(...given: Parameters<typeof openSources>): Promise<OpenedSources> {
  const [, , documents] = given
  const all = await openSources(...given)
  const opened: LoadedDocument[] = []
  for (const document of all.opened) {
    const room = await documents.inExportedWorld(document)
    if (room) all.problems.push(...document.problems)
    opened.push(room ?? document)
  }
  return { ...all, opened }
}

/** A folder is a workspace, unless it is a part of one. */
async function isWhole(folder: string): Promise<boolean> {
  return (await kindOf(folder)) === 'folder' && ((await workspaceOf(join(folder, CONFIG_NAME))) ?? folder) === folder
}

/** A framefall.json that cannot be read lists none; opening the source reports it. */
async function archivesOf(source: string): Promise<string[]> {
  const workspace = await workspaceOf(source)
  const config = workspace === null ? null : await readWorkspaceConfig(workspace).catch(() => null)
  return config?.archives.map(({ zip }) => zip) ?? []
}
