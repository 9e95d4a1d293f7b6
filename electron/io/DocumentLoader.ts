import { basename, dirname, join } from 'pathe'
import { stemOf } from '#shared/base/names'
import { InputError } from '#shared/base/problems'
import type { RefreshedDocument } from '#shared/check/references'
import type { Host } from '#shared/host/host'
import { Spelling } from '#shared/host/spelling'
import type { ImportOptions } from '#shared/imaging/slicing/slicing'
import { importSource } from '#shared/pipeline/import/importSource'
import { refreshDocument } from '#shared/pipeline/refresh/refreshDocument'
import {
  exportBeside,
  originalOf,
  plannedFile,
  withPaths,
  type Content,
  type DocumentKind,
  type NamedDocument,
} from '#shared/project/documents'
import { withSharedSettings } from '#shared/project/workspace/config'
import { MovedFiles } from './MovedFiles'
import { realPathOf } from './realPath'
import { notingHost, type Footprint } from './stamps'
import { EVERY_TIME, type Steps } from './steps'
import { readWorkspaceConfig, workspaceOf } from './workspace'

/** A document as a game would get it: up to date with the artist's files, and with its workspace's settings. */
export interface LoadedDocument extends RefreshedDocument {
  /** The file or folder that it came from: its own, or what was imported. Absent for one that is new. */
  source?: string
  /** Importing `source` with these gives it again. Absent where it does not, as after an edit. */
  slicing?: ImportOptions
  /** What was read to bring it up to date. */
  footprint?: Footprint
}

/** Opens each document of one export or check once. Those that it is given stand in for their files. */
export class DocumentLoader {
  /** A promise while it is being opened, and if that failed. */
  readonly #byFile = new Map<string, LoadedDocument | Promise<LoadedDocument>>()
  /** Those that were imported and have no file, by `plannedKey`. */
  readonly #planned = new Map<string, LoadedDocument>()
  readonly #movedFiles = new MovedFiles()

  constructor(
    readonly host: Host,
    readonly steps: Steps = EVERY_TIME,
  ) {}

  has(file: string): boolean {
    return this.#byFile.has(canonicalPathOf(file))
  }

  /** Takes a document as it stands. `workspace` is for one that has no file to find its own by. */
  async add(document: LoadedDocument, workspace: string | null = null): Promise<LoadedDocument> {
    const { file, content } = document
    const folder = (file === null ? null : await workspaceOf(file)) ?? workspace
    const settled = folder === null ? content : withSharedSettings(content, await readWorkspaceConfig(folder))
    const spelling = file !== null && new Spelling(dirname(file), this.host)
    const added = {
      ...document,
      content: withPaths(settled, (path, role) => (spelling && role === 'file' ? spelling.of(path) : path)),
      source: document.source && canonicalPathOf(document.source),
    }
    if (file === null) this.#planned.set(plannedKey(added, plannedFile('', added.name, content.kind)), added)
    else this.#byFile.set(canonicalPathOf(file), added)
    return added
  }

  /** Takes a document once it has been brought up to date, and has followed the files that were moved. */
  async refresh(document: Omit<LoadedDocument, 'problems'>, workspace?: string | null): Promise<LoadedDocument> {
    const { name, file } = document
    const { content, found } = await this.#movedFiles.follow(document)
    const original = originalOf(content, (to) => this.#loaded(to))
    const [host, footprint] = notingHost(this.host)
    const refreshed = await this.steps.run(`refresh ${file ?? name}`, [content, original], () =>
      refreshDocument({ ...document, content }, host, { original }),
    )
    const problems = [...found, ...refreshed.problems]
    return this.add({ ...document, content: refreshed.content, problems, footprint }, workspace)
  }

  /** The saved document in a file. Throws the reason why there is none. */
  async open(file: string): Promise<LoadedDocument> {
    const opening = this.#byFile.get(canonicalPathOf(file)) ?? this.import(file, stemOf(file))
    this.#byFile.set(canonicalPathOf(file), opening)
    return opening
  }

  /** The document of this name that a file or a folder gives. */
  async import(source: string, name: string, slicing?: ImportOptions): Promise<LoadedDocument> {
    const planned = (named: string, kind: DocumentKind): LoadedDocument | undefined =>
      this.#planned.get(plannedKey({ source: canonicalPathOf(source) }, plannedFile('', named, kind)))
    // A project is imported once, and not for each of its levels.
    const level = planned(name, 'map')
    if (level) return level
    const { documents } = await this.steps.run(`import ${source}`, [slicing], () =>
      importSource(source, this.host, slicing),
    )
    const document = documents.find((each) => each.name === name)
    if (!document) throw new InputError(source, 'files.unknownSource')
    if (document.file !== null) return this.refresh({ ...document, source })
    // It may refer to the others that came with it.
    const imported = (each: NamedDocument): LoadedDocument => ({ ...each, source, slicing, problems: [] })
    const known = (each: NamedDocument): LoadedDocument | undefined => planned(each.name, each.content.kind)
    if (document.content.kind === 'sprite') return this.add(imported(document))
    for (const each of documents) if (!known(each)) await this.add(imported(each))
    return known(document) ?? this.add(imported(document))
  }

  /** What a reference leads to. */
  async follow(holder: LoadedDocument, file: string): Promise<LoadedDocument> {
    const sibling = holder.file === null && this.#planned.get(plannedKey(holder, file))
    return sibling || this.open((await exportInPlaceOf(file, holder, this.host)) ?? file)
  }

  /** Never one that is still being opened, which may be waiting for the caller. */
  #loaded(file: string): Content | undefined {
    const known = this.#byFile.get(canonicalPathOf(file))
    return known instanceof Promise ? undefined : known?.content
  }
}

/** The export that stands in for a document which does not exist, if there is one. */
export async function exportInPlaceOf(file: string, holder: NamedDocument, host: Host): Promise<string | undefined> {
  const exported = exportBeside(file)
  const isExported = holder.file === null && !(await host.kindOf(file)) && (await host.kindOf(exported))
  return isExported ? exported : undefined
}

function plannedKey({ source }: Pick<LoadedDocument, 'source'>, file: string): string {
  return JSON.stringify([source, basename(file)])
}

/** One spelling for a file, whichever links lead to its folder. */
function canonicalPathOf(path: string): string {
  return join(realPathOf(dirname(path)), basename(path))
}
