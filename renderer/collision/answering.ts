import { uniq } from 'es-toolkit'
import type { CollisionAnswers } from '#shared/base/collisionAnswers'
import { answerEditWithTypes } from '#shared/convert/tiled/collision/answers'
import { answeringBy, isLayer, type AnsweredClue } from '#shared/convert/tiled/collision/clues'
import type { GameMap } from '#shared/map/model'
import { SHARED_TILESETS } from '#shared/map/sharedTilesets'
import type { Content, NamedDocument } from '#shared/project/documents'
import { NO_TYPES, type ProjectTypes, type UsesTypes } from '#shared/types/model'
import type { Action } from '../actions/action'
import {
  askAboutCollision,
  keepAnswers,
  keptAnswers,
  type AskedDocument,
  type CollisionQuestion,
} from '../documents/collisionAnswers'
import { editWorkspace } from '../documents/editWorkspace'
import { documentStore, type Tab } from '../documents/Tab'
import { workspaceDocuments } from '../documents/workspaceDocuments'

export const reviewCollision: Action<Tab<GameMap>> = {
  label: 'collision.review',
  menu: 'editor',
  separated: true,
  enabled: ({ content }) => content.collisionAnswers !== undefined,
  run: ({ source }) => askAboutCollision({ about: [source], isImport: false }),
}

export interface AskedMap {
  document: NamedDocument
  /** With its shared tilesets. */
  map: GameMap
}

export interface Asked {
  maps: AskedMap[]
  /** The other imported maps, open or in the workspace. */
  others: AskedMap[]
  kept: CollisionAnswers
  partAt: (file: string) => Content | undefined
  typesOf: (user: UsesTypes) => ProjectTypes
}

export const NOTHING_ASKED: Asked = { maps: [], others: [], kept: {}, partAt: () => undefined, typesOf: () => NO_TYPES }

const identityOf = (document: NamedDocument | AskedDocument): unknown =>
  typeof document === 'string' ? document : (document.file ?? document)

export async function gather({ about }: CollisionQuestion): Promise<Asked> {
  const [{ all }, kept] = await Promise.all([workspaceDocuments(), keptAnswers()])
  const contents = new Map(all.map((document) => [identityOf(document), document.content]))
  const partAt = (file: string): Content | undefined => contents.get(file) ?? documentStore.find(file)?.content
  function typesOf({ typesFile }: UsesTypes): ProjectTypes {
    const types = partAt(typesFile ?? '')
    return types?.kind === 'types' ? types : NO_TYPES
  }
  const named = about.map(identityOf).flatMap((identity) => {
    const content = contents.get(identity)
    return content?.kind === 'world' ? content.rooms.map(({ file }) => file) : identity
  })
  const imported = all.flatMap((document) => {
    const { content } = document
    return content.kind === 'map' && content.collisionAnswers
      ? { document, map: SHARED_TILESETS.resolve(content, partAt) }
      : []
  })
  const maps = uniq(named).flatMap(
    (identity) => imported.find(({ document }) => identityOf(document) === identity) ?? [],
  )
  return { maps, others: imported.filter((each) => !maps.includes(each)), kept, partAt, typesOf }
}

/** One undo step over the maps and their shared tilesets. Those that are closed are saved at once. */
export async function applyAnswers(
  maps: AskedMap[],
  { partAt, typesOf }: Asked,
  changes: CollisionAnswers,
): Promise<void> {
  if (Object.keys(changes).length === 0) return
  const edit = answerEditWithTypes(
    maps.map(({ map }) => map),
    answeringBy(changes),
    typesOf,
  )
  const concerned = new Set(
    maps.flatMap(({ document, map }) => [identityOf(document), ...SHARED_TILESETS.filesOf(map)]),
  )
  await editWorkspace((content, document) => {
    if (!concerned.has(identityOf(document))) return content
    if (content.kind !== 'map') return edit(content)
    const whole = SHARED_TILESETS.resolve(content, partAt)
    const edited = edit(whole)
    if (edited === whole || edited.kind !== 'map') return content
    // The tilesets that it only names are edited as documents of their own.
    const tilesets = edited.tilesets.map((use, index) => (use.shared && content.tilesets[index]) || use)
    return { ...edited, tilesets }
  })
}

/** What was changed, and what was shown and left as it was, unless the workspace has an answer for that already. */
export function rememberAnswers(clues: AnsweredClue[], changes: CollisionAnswers, { kept }: Asked): Promise<void> {
  const known = answeringBy(kept)
  const worthKeeping = clues.filter((clue) => clue.key in changes || (isProminent(clue) && known(clue) === undefined))
  return keepAnswers(Object.fromEntries(worthKeeping.map(({ key, answer }) => [key, answer])))
}

/** The rest are names that suggest nothing, of which a map may have hundreds. */
export function isProminent(clue: AnsweredClue): boolean {
  return isLayer(clue) || clue.answer !== 'auto' || clue.usual !== 'auto'
}
