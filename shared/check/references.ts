import weakMemoize from '@emotion/weak-memoize'
import { groupBy } from '../base/collections'
import { hasExtension, MEDIA_EXTENSIONS } from '../base/extensions'
import { findNamed, stemOf } from '../base/names'
import { failure, isError, toProblem, unlessFailed, warning, type Problem } from '../base/problems'
import { readSound } from '../codecs/sound'
import { namesDocument, type Reference } from '../document/references'
import { conflictsOf } from '../document/storedConflicts'
import type { Host } from '../host/host'
import { allObjects } from '../map/layers'
import { spareImages } from '../map/usedTiles'
import type { MessageKey } from '../messages/translate'
import { describeConflict } from '../project/describeConflict'
import { documentKindOf, referencesOf, type Content, type DocumentKind, type NamedDocument } from '../project/documents'
import { compileSprite } from '../sprite/compile'
import { graphOf } from '../sprite/graph'
import type { Sprite } from '../sprite/model'
import { orphanWarnings } from '../sprite/reconcile/orphans'
import { reviewProblems } from '../sprite/reconcile/reviews'
import { doorFaults } from './checkBehaviors'

/** A document that has been refreshed, with the problems that this found. */
export interface RefreshedDocument extends NamedDocument {
  problems: Problem[]
}

/** Opens the document that a reference names, or throws the reason why not. */
export type OpenReference = (file: string) => Promise<NamedDocument>

/** The kind of document that a reference must lead to, if it is to one. */
export function kindNamedBy({ role, to }: Reference): DocumentKind | undefined {
  if (role === 'file') return documentKindOf(to)
  if (role === 'tileset' || role === 'types' || role === 'world') return role
  if (role === 'room') return 'map'
  return namesDocument(role) ? 'sprite' : undefined
}

/**
 * A document's problems as `check` and exports see them. While someone is editing, a reference that leads nowhere and
 * work that has lost its frame are only warnings. Here they are errors.
 */
export async function checkReferences(
  document: RefreshedDocument,
  open: OpenReference,
  host: Host,
  /** The game is sure to load these, so art or a sound among them must be there. */
  required = new Set<string>(),
): Promise<Problem[]> {
  const { content } = document
  const file = document.file ?? document.name
  const references = referencesOf(content).filter(({ isDoor }) => !isDoor)
  const faults = [...conflictErrors(content, file), ...lostWork(content, file)]
  faults.push(...(await lostObjects(content, references, file, open)))
  if (content.kind === 'map') faults.push(...(await doorFaults({ ...document, content }, open)))
  const files = references.filter(({ role }) => role !== 'art' && role !== 'object')
  for (const [to, alike] of groupBy(files, (reference) => reference.to)) {
    const kind = alike.map(kindNamedBy).find(Boolean)
    const { role, holder = '' } = alike[0]
    if (kind) faults.push(...(await documentFaults(alike, kind, file, open)))
    else if (alike.some((each) => each.role === 'sound')) faults.push(...(await soundFaults(alike, file, host)))
    else if (role === 'file' && !(await host.kindOf(to)))
      faults.push(
        (required.has(to) && hasExtension(to, MEDIA_EXTENSIONS) ? failure : warning)(file, 'check.missingFile', {
          holder,
          to,
        }),
      )
  }

  const images = new Set(references.flatMap(({ to, size }) => (size ? to : [])))
  const documents = new Set(files.filter(kindNamedBy).map(({ to }) => to))
  const isRestated = (problem: Problem): boolean => documents.has(problem.file) || LOST_WORK.includes(problem.key)
  const others = document.problems.filter((problem) => !isRestated(problem))
  const isNeeded = ({ file: image }: Problem): boolean =>
    images.has(image) && !((content.kind === 'map' || content.kind === 'tileset') && spareImagesOf(content).has(image))
  return [...others.map((problem) => (isNeeded(problem) ? asError(problem) : problem)), ...faults]
}

const spareImagesOf = weakMemoize(spareImages)

function conflictErrors(content: Content, file: string): Problem[] {
  return conflictsOf(content).map((each) =>
    failure(file, 'merge.unsettled', { what: describeConflict(each, content).what }),
  )
}

/** The warnings about a lost frame that had work on it. */
const LOST_WORK: MessageKey[] = ['import.linkStrayWork', 'import.linkStrayPivot']

function lostWork(content: Content, file: string): Problem[] {
  if (content.kind !== 'sprite') return []
  return orphanWarnings(content, file)
    .filter(({ key }) => LOST_WORK.includes(key))
    .map(asError)
}

/** Only a map has objects for a property to name. */
async function lostObjects(
  content: Content,
  references: Reference[],
  file: string,
  open: OpenReference,
): Promise<Problem[]> {
  if (content.kind !== 'map') return []
  const toObjects = references.filter(({ role }) => role === 'object')
  const lost: Reference[] = []
  const outside: Problem[] = []
  for (const [room, alike] of groupBy(toObjects, (reference) => reference.room)) {
    // A room that cannot be read is a fault of its own.
    const home = room === undefined ? content : (await unlessFailed(open(room)))?.content
    if (home?.kind !== 'map') continue
    if (room !== undefined && content.world !== undefined && home.world === undefined)
      outside.push(warning(file, 'world.leadsOutside', { holder: alike[0].holder ?? '', name: stemOf(room) }))
    const ids = new Set(allObjects(home).map(({ id }) => id))
    lost.push(...alike.filter(({ to }) => !ids.has(to)))
  }
  const holders = [...new Set(lost.map(({ holder = '' }) => holder))]
  return [...holders.map((holder) => failure(file, 'check.missingObject', { holder })), ...outside]
}

/** `references` all name one file. */
async function documentFaults(
  references: [Reference, ...Reference[]],
  kind: DocumentKind,
  file: string,
  open: OpenReference,
): Promise<Problem[]> {
  const [{ to }] = references
  let content: Content
  try {
    content = (await open(to)).content
  } catch (error) {
    const cause = toProblem(error, to)
    return [cause.key === 'files.missing' ? failure(file, 'check.missingDocument', { to }) : cause]
  }
  if (content.kind !== kind) return [failure(file, 'check.wrongKind', { to })]
  if (content.kind === 'sprite' && references.some(({ role }) => role === 'original')) {
    const faults = [...conflictErrors(content, to), ...lostWork(content, to), ...reviewProblems(content, to)]
    if (faults.some(isError)) return [failure(file, 'variant.originalUnsettled', { original: stemOf(to) })]
  }
  // A sprite or a map is exported for itself. Anything else goes out as a part of this document.
  if (kind !== 'sprite' && kind !== 'map') return conflictErrors(content, to)
  const missing = content.kind === 'sprite' ? missingAnimations(references, content) : []
  return missing.map((animation) => failure(file, 'check.missingAnimation', { animation, to }))
}

function missingAnimations(references: Reference[], sprite: Sprite): string[] {
  // A playtest's key that is bound to the name of a trigger fires that.
  const named = references.flatMap(({ animations = [], place }) =>
    animations.filter((name) => !(place?.player && findNamed(graphOf(sprite).triggers, name))),
  )
  if (named.length === 0) return []
  const { animations } = compileSprite(sprite)
  return [...new Set(named)].filter((name) => !findNamed(animations, name))
}

/** `references` all name one file. */
async function soundFaults(
  [{ to, holder = '' }]: [Reference, ...Reference[]],
  file: string,
  host: Host,
): Promise<Problem[]> {
  try {
    await readSound(to, host)
    return []
  } catch (error) {
    const cause = toProblem(error, to)
    return [cause.key === 'files.missing' ? failure(file, 'effects.missingSound', { holder, to }) : cause]
  }
}

function asError(problem: Problem): Problem {
  return { ...problem, severity: 'error' }
}
