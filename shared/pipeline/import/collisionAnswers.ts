import { dirname } from 'pathe'
import type { CollisionAnswers } from '../../base/collisionAnswers'
import { holdsEverything } from '../../base/paths'
import { unlessFailed, warning, type Problem } from '../../base/problems'
import type { Imported } from '../../convert/format'
import { refuseHugeColliders } from '../../convert/hugeInput'
import { answerEditWithTypes } from '../../convert/tiled/collision/answers'
import {
  answeringBy,
  cluesIn,
  cluesOfTile,
  collides,
  isLayer,
  tellingCluesIn,
  type AnsweredClue,
} from '../../convert/tiled/collision/clues'
import type { Host } from '../../host/host'
import type { ImportOptions } from '../../imaging/slicing/slicing'
import { resolveCollision } from '../../map/compile/collision'
import type { GameMap } from '../../map/model'
import { withDefaultsSeen } from '../../map/seeingDefaults'
import { plannedFile, type Content, type NamedDocument } from '../../project/documents'
import { typesFilesOf } from '../../project/instances'
import { readDocument } from '../../project/readDocument'
import { readConfig } from '../../project/workspace/readConfig'
import { isStaggered } from '../../runtime/projection'
import { NO_TYPES, type ProjectTypes, type UsesTypes } from '../../types/model'

const MOST_LISTED = 20

/**
 * Overrules the guess at a new map's collision by its workspace's answers, and those by the ones that were given for this
 * import. Says what is still a guess.
 */
export async function answerCollision(
  { documents, problems }: Imported,
  source: string,
  host: Host,
  { collision: given = {}, keptCollision = {} }: ImportOptions,
): Promise<Imported> {
  const isGuessed = ({ file, content }: NamedDocument): boolean =>
    file === null && (content.kind === 'map' ? content.collisionAnswers !== undefined : content.kind === 'tileset')
  const kept = documents.some(isGuessed) ? { ...(await answersKeptAbove(source, host)), ...keptCollision } : {}
  const answered = await withAnswers(await withAnswers(documents, kept, host, isGuessed), given, host)
  const maps = mapsOf(await seenWithDefaults(answered.filter(isGuessed), answered, host))
  return { documents: answered, problems: [...problems, ...guessesIn(maps, { ...kept, ...given }, source)] }
}

/** A warning for each of these answers that names nothing in the documents. */
export async function unmatchedAnswers(
  all: NamedDocument[],
  host: Host,
  answers: CollisionAnswers = {},
): Promise<Problem[]> {
  if (Object.keys(answers).length === 0) return []
  const documents = await seenWithDefaults(all, all, host)
  const clues = [
    ...cluesIn(mapsOf(documents)),
    ...documents.flatMap(({ content }) =>
      content.kind === 'tileset'
        ? [...content.tiles.values()].flatMap((tile) => cluesOfTile(tile, content).flat())
        : [],
    ),
  ]
  const names = listed([...new Set(clues.map(({ sort, key, name }) => (sort === 'shapes' ? key : name)))])
  return Object.entries(answers)
    .filter(([name, answer]) => !clues.some(answeringBy({ [name]: answer })))
    .map(([name]) =>
      warning('', clues.length > 0 ? 'collision.unmatched' : 'collision.nothingToMatch', { name, names }),
    )
}

export async function withAnswers(
  documents: NamedDocument[],
  answers: CollisionAnswers,
  host: Host,
  isConcerned: (document: NamedDocument) => boolean = () => true,
): Promise<NamedDocument[]> {
  if (Object.keys(answers).length === 0) return documents
  const maps = mapsOf(documents.filter(isConcerned))
  const edit = answerEditWithTypes(maps, answeringBy(answers), await typesAmong(documents, host))
  return documents.map((each) => {
    if (!isConcerned(each)) return each
    const content = edit(each.content)
    if (content.kind === 'map' && content !== each.content) refuseHugeColliders(content, each.file ?? each.name)
    return { ...each, content }
  })
}

/** Finds a document's types among those that came with it, or else on the disk. */
async function typesAmong(documents: NamedDocument[], host: Host): Promise<(user: UsesTypes) => ProjectTypes> {
  const found = new Map<string | undefined, Content | undefined>()
  for (const file of new Set(documents.flatMap(({ content }) => typesFilesOf(content)))) {
    const own = documents.find(
      (each) => (each.file ?? plannedFile(dirname(file), each.name, each.content.kind)) === file,
    )
    found.set(file, own?.content ?? (await unlessFailed(readDocument('types', file, host))))
  }
  return ({ typesFile }) => {
    const types = found.get(typesFile)
    return types?.kind === 'types' ? types : NO_TYPES
  }
}

async function seenWithDefaults(
  documents: NamedDocument[],
  all: NamedDocument[],
  host: Host,
): Promise<NamedDocument[]> {
  if (documents.length === 0) return documents
  const typesOf = await typesAmong(all, host)
  return documents.map(({ content, ...named }) => ({
    ...named,
    content:
      content.kind === 'map' || content.kind === 'tileset' ? withDefaultsSeen(content, typesOf(content)) : content,
  }))
}

function mapsOf(documents: NamedDocument[]): GameMap[] {
  return documents.flatMap(({ content }) => (content.kind === 'map' ? content : []))
}

/** Those of the nearest framefall.json that has any. */
export async function answersKeptAbove(path: string, host: Host): Promise<CollisionAnswers | undefined> {
  const answers = (await host.kindOf(path)) === 'folder' ? (await readConfig(path, host))?.collision : undefined
  return (
    answers ?? (holdsEverything(path) || dirname(path) === path ? undefined : answersKeptAbove(dirname(path), host))
  )
}

/** A new name matters if it is guessed to collide, or if it is a layer's and nothing collides. */
function guessesIn(maps: GameMap[], answers: CollisionAnswers, source: string): Problem[] {
  if (maps.length === 0) return []
  const [clues, answering] = [tellingCluesIn(maps), answeringBy(answers)]
  const unanswered = clues.filter((clue) => answering(clue) === undefined)
  const guessed = unanswered.filter(({ answer }) => collides(answer))
  // As it would be typed.
  const spelt = ({ key, name, sort, answer }: AnsweredClue): string => `${sort === 'shapes' ? key : name}=${answer}`
  if (clues.some(({ answer }) => collides(answer)) && maps.some((map) => resolveCollision(map).chunkKeys().size > 0))
    return guessed.length > 0 ? [warning(source, 'collision.guessed', { items: listed(guessed.map(spelt)) })] : []
  // It only matters to a map that can be played.
  if (maps.every(isStaggered)) return []
  const layers = unanswered.filter((clue) => isLayer(clue) || clue.sort === 'value').map(({ name }) => name)
  return layers.length > 0 ? [warning(source, 'collision.noneGuessed', { items: listed(layers) })] : []
}

function listed(items: string[]): string {
  return [...items.slice(0, MOST_LISTED), ...(items.length > MOST_LISTED ? ['…'] : [])].join(', ')
}
