import type { DocumentPlace, Role } from '../document/references'
import type { TileKey } from '../map/cell'
import type { ObjectId, TilesetId } from '../map/model'
import type { AnimationId } from '../sprite/model'

/** What a game knows by its name alone, in whichever sprite it is. */
export type NameKind = 'notify' | 'box' | 'socket'

/** A document's file or, until it has one, its id in the store. */
export type DocumentKey = string

/** Anything that can be referred to. `document` is the one that it is in, and `name` is what the user calls it. */
export type Subject =
  /** A document, a piece of art or a sound; or a folder, with all that is in it. */
  | { kind: 'file'; path: string }
  | { kind: NameKind; name: string }
  | { kind: 'animation'; name: string; document: DocumentKey; id: AnimationId }
  | { kind: 'object'; name: string; document: DocumentKey; id: ObjectId }
  /** Its `document` has the types that may give it or ask for it. */
  | { kind: 'item'; name: string; document: DocumentKey | null }
  | { kind: 'type'; name: string; document: DocumentKey; id: string }
  | ({ kind: 'tileset'; name: string } & TilesetRef)
  | ({ kind: 'tiles'; name: string; keys: TileKey[] } & TilesetRef)
  | ({ kind: 'terrain'; name: string; set: string; id: string } & TilesetRef)

export interface TilesetRef {
  document: DocumentKey
  /** Where that document is a map that embeds it. */
  tileset?: TilesetId
}

/** One place in a document that uses a subject. */
export interface Use {
  how: Exclude<Role, 'origin'> | OtherUse
  place: DocumentPlace
  /** Of frames or cells. */
  count?: number
  /** Such as the property that holds it. */
  holder?: string
  /** The file that it names, where there is no place to tell it by. */
  file?: string
}

type OtherUse =
  | NameKind
  /** An animation that is played though nothing names it. */
  | 'first'
  | 'guessed'
  | 'inStep'
  | 'attachment'
  | 'orphan'
  | 'instance'
  | 'door'
  | 'gives'
  | 'needs'
  | 'after'
  | 'cells'
  | 'tileObject'
  | 'tileFrame'
  | 'terrainMark'
  | 'rule'
  | 'archive'
  | 'unpackedInto'
  | 'note'
