// An export, a check or an open document uses a file that was moved outside Framefall where it is found, and changes no file.

import { existsSync } from 'node:fs'
import { dirname } from 'pathe'
import { groupBy } from '#shared/base/collections'
import { commonFolder, holdsEverything } from '#shared/base/paths'
import { warning, type Problem } from '#shared/base/problems'
import { importSource } from '#shared/pipeline/import/importSource'
import { descriptorOf, partFilesOf, pathsOf, type Content, type NamedDocument } from '#shared/project/documents'
import { linksOf, type FileMove } from '#shared/project/moves'
import { afterMoves, findMoved, movesNeededBy, recordFiles } from './findMoved'
import { createNodeHost } from './nodeHost'
import { workspaceOf } from './workspace'

/** Searches each workspace once, and only when one of its documents misses a file. */
export class MovedFiles {
  readonly #searches = new Map<string, Promise<FileMove[]>>()

  /** Unless it `remembers`, a search serves only those who ask while it runs. */
  constructor(private readonly options = { remembers: true }) {}

  /** The document with the files that it misses where they are now, and a warning for each move. */
  async follow(document: NamedDocument): Promise<{ content: Content; found: Problem[] }> {
    const { file, content } = document
    const missing = linksOf(content).flatMap(({ path }) => (existsSync(path) ? [] : path))
    if (file === null || missing.length === 0) return { content, found: [] }
    const around = commonFolder([file, ...missing])
    const folder = (await workspaceOf(file)) ?? (holdsEverything(around) ? dirname(file) : around)
    const moves = await this.#movesIn(folder)
    const followed = afterMoves(document, moves)
    // A part that could not be read, or that has moved, has links of its own to follow.
    const parts = new Map<string, NamedDocument>()
    for (const part of moves.length > 0 ? partFilesOf(followed) : []) {
      const read = await importSource(part, createNodeHost()).catch(() => undefined)
      if (read?.documents[0]) parts.set(part, read.documents[0])
    }
    const partAt = (part: string): Content | undefined => {
      const read = parts.get(part)
      return read && afterMoves(read, moves)
    }
    const needed = new Set([document, ...parts.values()].flatMap((each) => movesNeededBy(each, moves)))
    if (needed.size === 0) return { content, found: [] }
    return {
      content: descriptorOf(followed.kind).parts?.resolve(followed, partAt) ?? followed,
      found: Array.from(needed, ({ from, to }) => warning(from, 'move.found', { to })),
    }
  }

  #movesIn(folder: string): Promise<FileMove[]> {
    // Its own host, so that `--watch` does not take all that is searched for a part of the export.
    const search =
      this.#searches.get(folder) ??
      (holdsEverything(folder)
        ? Promise.resolve([])
        : findMoved({ folder, open: [], fingerprints: [] }, createNodeHost()).then(({ moves }) => moves))
    this.#searches.set(folder, search)
    // A folder that cannot be searched leaves its files missing, which is reported.
    return search.catch(() => []).finally(() => this.options.remembers || this.#searches.delete(folder))
  }
}

/** Leaves out the news that a file is missing, where these documents have followed a move and no longer name it. */
export function withoutFound(problems: Problem[], documents: { content: Content; problems: Problem[] }[]): Problem[] {
  if (!documents.some((each) => each.problems.some(({ key }) => key === 'move.found'))) return problems
  const named = new Set(documents.flatMap(({ content }) => pathsOf(content)))
  return problems.filter(({ file, key }) => key !== 'files.missing' || named.has(file))
}

/** So that what these documents link to can be found by its bytes, should it be renamed. */
export async function rememberFiles(documents: NamedDocument[]): Promise<void> {
  const placed: { workspace: string; document: NamedDocument }[] = []
  for (const [folder, there] of groupBy(documents, ({ file }) => file && dirname(file))) {
    const [{ file }] = there
    if (folder === null || file === null) continue
    const workspace = (await workspaceOf(file)) ?? folder
    placed.push(...there.map((document) => ({ workspace, document })))
  }
  for (const [workspace, there] of groupBy(placed, (each) => each.workspace)) {
    await recordFiles(
      there.map(({ document }) => document),
      workspace,
    )
  }
}
