import { stemOf } from '#shared/base/names'
import { toProblem, type Problem } from '#shared/base/problems'
import { isDrawnFrom } from '#shared/document/references'
import type { Host } from '#shared/host/host'
import { Spelling } from '#shared/host/spelling'
import { parseSavedDocument } from '#shared/pipeline/import/documentImporter'
import { documentKindOf, withPaths, type Content, type SavedDocument } from '#shared/project/documents'
import { fingerprintOfBytes } from './fingerprint'

export interface WorkspaceDocuments {
  /** In natural order. A map only names its shared tilesets, which are documents of their own. */
  documents: ReadDocument[]
  /** An error for each document that cannot be read. */
  problems: Problem[]
}

export interface ReadDocument extends SavedDocument {
  /** Differs whenever `content` does, which a link that the disk now spells otherwise is enough for. */
  revision: string
}

/** The last reading's documents by their files, as they are written. */
let parsed = new Map<string, { fingerprint: string; content: Content }>()

/**
 * Every document below a folder as it is saved, with its links spelt as on this disk. No art is read, and only the
 * documents whose bytes have changed since the last call are parsed.
 */
export async function readWorkspaceDocuments(folder: string, host: Host): Promise<WorkspaceDocuments> {
  const files = (await host.listFiles(folder)).filter(documentKindOf)
  const read: typeof parsed = new Map()
  const spelling = new Spelling(folder, host)
  const result: WorkspaceDocuments = { documents: [], problems: [] }

  async function readOne(file: string): Promise<ReadDocument> {
    const bytes = await host.read(file)
    const fingerprint = fingerprintOfBytes(bytes)
    const earlier = parsed.get(file)
    const written = earlier?.fingerprint === fingerprint ? earlier.content : parseSavedDocument({ path: file, bytes })
    read.set(file, { fingerprint, content: written })
    const respelt = new Set<string>()
    const content = withPaths(written, (path, role) => {
      const spelt = isDrawnFrom(role) || role === 'file' ? spelling.of(path) : path
      if (spelt !== path) respelt.add(spelt)
      return spelt
    })
    return { name: stemOf(file), file, content, fingerprint, revision: [fingerprint, ...respelt].join('\n') }
  }

  for (const [index, file] of files.entries()) {
    host.progress(index, files.length)
    try {
      result.documents.push(await readOne(file))
    } catch (error) {
      result.problems.push(toProblem(error, file))
    }
  }
  parsed = read
  return result
}

/** All of a workspace's files, and its documents among them. */
export interface WorkspaceSurvey extends WorkspaceDocuments {
  workspace: string
  files: string[]
  host: Host
}

export async function surveyOf(workspace: string, host: Host): Promise<WorkspaceSurvey> {
  const files = await host.listFiles(workspace)
  return {
    workspace,
    files,
    host,
    ...(await readWorkspaceDocuments(workspace, { ...host, listFiles: async () => files })),
  }
}
