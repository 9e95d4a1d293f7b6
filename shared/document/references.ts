import type { Rect, Size } from '../base/geometry'
import { patched } from '../base/patching'

/** Why a document points at something. What watches, moves, checks or exports a document goes by this. */
export type Role =
  /** An image, or the file or folder that a sprite's frames are read from. */
  | 'art'
  /** A map's shared tileset. */
  | 'tileset'
  /** The document that defines the types of a sprite, a map or a tileset. */
  | 'types'
  /** A map that a world lists, or that holds an object which another room refers to. */
  | 'room'
  /** The world that a map is a room of. */
  | 'world'
  /** A sprite that stands on a map. */
  | 'placed'
  /** A sprite on another's socket. */
  | 'attached'
  /** A sprite that a notify plays. */
  | 'effect'
  /** A sound that a notify plays. */
  | 'sound'
  /** A sprite that only the editor shows: a map's player, an opponent, or an attachment that does not ship. */
  | 'preview'
  /** The sprite whose design a variant follows. */
  | 'original'
  /** The value of a `file` property. */
  | 'file'
  /** A path that is only remembered: where a document or a `file` property was imported from, or what a variant last saw. */
  | 'origin'
  /** The folder of an export target. */
  | 'target'
  /** The value of an `object` property. */
  | 'object'

export interface Reference {
  role: Role
  /** An absolute path; for an object, its id. */
  to: string
  /** The map that holds the object, where that is another room. */
  room?: string
  /** It is where a door leads, and no property. */
  isDoor?: boolean
  /** What the user calls the part of the document that holds it. */
  holder?: string
  /** Where in the document it is. Absent for the document as a whole. */
  place?: DocumentPlace
  /** Those of a sprite that it names. */
  animations?: string[]
  /** Of a map's or a tileset's image, when it was last read. */
  size?: Size
}

/** Something in a document that an editor can show, by its id and those of what holds it. */
export interface DocumentPlace {
  layer?: string
  object?: string
  /** The cells of the layer that show one of these tiles, or without `keys` any tile, of these tilesets. */
  cells?: { slots: number[]; keys?: number[] }
  /** Of cells. */
  area?: Rect
  /** A map's playtest settings. */
  player?: true
  /** One of a map's. */
  tileset?: string
  tile?: number
  terrainSet?: string
  terrain?: string
  ruleSet?: string
  /** A rule, or a group of them. */
  rule?: string

  source?: string
  animation?: string
  frame?: string
  direction?: string
  notify?: string
  /** A box or a socket. */
  item?: string
  /** The attachment on the sockets of this name. */
  socket?: string
  /** A combo test. */
  combo?: string

  /** One of a world's. */
  room?: string

  /** A type or an enum. */
  definition?: string

  /** The export targets. */
  exports?: true
}

/** Gives back the reference, or one with another `to` or `size`, or with its `animations` renamed. */
export type ReferenceVisitor = (reference: Reference) => Reference

/** Shows the visitor every reference in a document. Whatever comes back unchanged keeps its identity, all the way up. */
export type VisitReferences<Content> = (content: Content, visit: ReferenceVisitor) => Content

export function listReferences<Content>(content: Content, visitReferences: VisitReferences<Content>): Reference[] {
  const references: Reference[] = []
  visitReferences(content, (reference) => {
    references.push(reference)
    return reference
  })
  return references
}

/** Tells the visitor that the references that it is shown lie within this place. */
export function visitingIn(place: DocumentPlace, visit: ReferenceVisitor): ReferenceVisitor {
  return (reference) => visit({ ...reference, place: reference.place ? { ...place, ...reference.place } : place })
}

export function convertingPaths(convert: (path: string, role: Role) => string): ReferenceVisitor {
  return (reference) =>
    reference.role === 'object' ? reference : patched(reference, { to: convert(reference.to, reference.role) })
}

/** Whether the editor reads what such a reference names, in order to show the document. */
export function isDrawnFrom(role: Role): boolean {
  return role === 'art' || role === 'sound' || namesDocument(role)
}

export function namesDocument(role: Role): boolean {
  return ['tileset', 'types', 'original', 'preview', 'room', 'world'].includes(role) || namesShippedSprite(role)
}

/** Whether it is a sprite that goes out with the document. */
export function namesShippedSprite(role: Role): boolean {
  return role === 'placed' || role === 'attached' || role === 'effect'
}
