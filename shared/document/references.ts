import type { Size } from '../base/geometry'
import { patched } from '../base/patching'

/** Why a document points at something. What watches, moves, checks or exports a document goes by this. */
export type Role =
  /** An image, or the file or folder that a sprite's frames are read from. */
  | 'art'
  /** A map's shared tileset. */
  | 'tileset'
  /** A sprite that stands on a map. */
  | 'placed'
  /** A sprite that only the editor shows: a map's player, or an attachment. */
  | 'preview'
  /** The value of a `file` property. */
  | 'file'
  /** The folder from which an imported `file` property was written. */
  | 'origin'
  /** The folder of an export target. */
  | 'target'
  /** The value of an `object` property. */
  | 'object'

export interface Reference {
  role: Role
  /** An absolute path; for an object, its id. */
  to: string
  /** What the user calls the part of the document that holds it. */
  holder?: string
  /** Those of a sprite that it names. */
  animations?: string[]
  /** Of a map's or a tileset's image, when it was last read. */
  size?: Size
}

/** Gives back the reference, or one with another `to` or `size`. */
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

export function convertingPaths(convert: (path: string, role: Role) => string): ReferenceVisitor {
  return (reference) =>
    reference.role === 'object' ? reference : patched(reference, { to: convert(reference.to, reference.role) })
}

/** Whether the editor reads what such a reference names, in order to show the document. */
export function isDrawnFrom(role: Role): boolean {
  return role === 'art' || role === 'tileset' || role === 'placed' || role === 'preview'
}
