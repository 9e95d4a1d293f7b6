// A value that names a file or an object is an object with one of these keys. So it can be found, and its path
// converted, without the types at hand.

import { mapKeeping, patched } from '../base/patching'
import { stemOf } from '../base/names'
import { isRecord } from '../base/text/parseJson'
import type { ReferenceVisitor } from '../document/references'
import type { JsonValue, Payload } from '../runtime/spriteData'
import type { UsesTypes } from './model'

const FILE_KEY = 'framefall:file'
const OBJECT_KEY = 'framefall:object'

/** An absolute path, or empty. An imported path keeps its text, and the folder that is relative to. */
export interface FileProperty {
  value: string
  asWritten?: string
  writtenIn?: string
}

/** An object's id, or empty. `room` is the map that holds it, where that is not the one that refers to it. */
export interface ObjectTarget {
  value: string
  room?: string
}

/** What an export says for a file. */
export type FilePath = (property: FileProperty) => string

export function fileLink({ value, asWritten, writtenIn }: FileProperty): Payload {
  return { [FILE_KEY]: value, ...(asWritten && { asWritten }), ...(writtenIn && { writtenIn }) }
}

export function objectLink(id: string, room?: string): Payload {
  return { [OBJECT_KEY]: id, ...(room && { room }) }
}

export function linkedFile(link: JsonValue | undefined): FileProperty | undefined {
  const value = textAt(link, FILE_KEY)
  if (value === undefined) return undefined
  const [asWritten, writtenIn] = [textAt(link, 'asWritten'), textAt(link, 'writtenIn')]
  return { value, ...(asWritten && { asWritten }), ...(writtenIn && { writtenIn }) }
}

export function linkedObject(link: JsonValue | undefined): string | undefined {
  return textAt(link, OBJECT_KEY)
}

export function linkedTarget(link: JsonValue | undefined): ObjectTarget | undefined {
  const [value, room] = [linkedObject(link), textAt(link, 'room')]
  return value === undefined ? undefined : { value, ...(room && { room }) }
}

/** What an export says for it: the id or, in another room, `ROOM/ID`. */
export function addressOf({ value, room }: ObjectTarget): string {
  return room && value ? `${stemOf(room)}/${value}` : value
}

export function visitObjectTarget(
  { value, room }: ObjectTarget,
  holder: string,
  visit: ReferenceVisitor,
): ObjectTarget {
  return {
    value: visit({ role: 'object', to: value, holder, ...(room && { room }) }).to,
    ...(room && { room: visit({ role: 'room', to: room, holder }).to }),
  }
}

/** An object with members, as opposed to a link. */
export function isStruct(value: JsonValue | undefined): value is Payload {
  return isRecord(value) && !linkedFile(value) && linkedObject(value) === undefined
}

/** `holder` is what the user calls the value. */
export function visitLinks<Of extends JsonValue>(value: Of, holder: string, visit: ReferenceVisitor): Of {
  return mapLinks(value, holder, (link, place) => {
    const [file, target] = [linkedFile(link), linkedTarget(link)]
    if (target?.value) {
      const { value: id, room } = visitObjectTarget(target, place, visit)
      return patched(link, objectLink(id, room))
    }
    if (!file?.value) return link
    return patched(link, {
      [FILE_KEY]: visit({ role: 'file', to: file.value, holder: place }).to,
      ...(file.writtenIn && { writtenIn: visit({ role: 'origin', to: file.writtenIn, holder: place }).to }),
    })
  })
}

export function mapTargets<Of extends JsonValue>(value: Of, change: (target: ObjectTarget) => ObjectTarget): Of {
  return mapLinks(value, '', (link) => {
    const target = linkedTarget(link)
    if (!target) return link
    const { value: id, room } = change(target)
    return id === target.value && room === target.room ? link : objectLink(id, room)
  })
}

export function visitTypesFile({ typesFile }: UsesTypes, visit: ReferenceVisitor): string | undefined {
  return typesFile && visit({ role: 'types', to: typesFile }).to
}

/** For a paste, which would otherwise leave the defaults behind. */
export function withTypesOf<Of extends UsesTypes>(target: Of, { typesFile }: UsesTypes): Of {
  return typesFile === undefined || target.typesFile !== undefined ? target : { ...target, typesFile }
}

/** As a game gets it: each link is a string. */
export function withPlainLinks<Of extends JsonValue>(value: Of, filePath: FilePath): Of {
  return mapLinks(value, '', (link) => {
    const file = linkedFile(link)
    return file ? filePath(file) : addressOf(linkedTarget(link) ?? { value: '' })
  })
}

export function hasLinks(value: JsonValue): boolean {
  return mapLinks(value, '', () => null) !== value
}

function mapLinks<Of extends JsonValue>(value: Of, holder: string, change: (link: Payload, at: string) => JsonValue): Of
function mapLinks(value: JsonValue, holder: string, change: (link: Payload, at: string) => JsonValue): JsonValue {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return mapKeeping(value, (item) => mapLinks(item, holder, change))
  if (!isStruct(value)) return change(value, holder)
  return mapMembers(value, (member, name) => mapLinks(member, `${holder}.${name}`, change))
}

/** Leaves out the members that come back undefined. Gives the very same struct when none changes. */
export function mapMembers(
  struct: Payload,
  change: (member: JsonValue, name: string) => JsonValue | undefined,
): Payload {
  const entries = Object.entries(struct).map(([name, member]) => [name, change(member, name)] as const)
  if (entries.every(([name, member]) => member === struct[name])) return struct
  return Object.fromEntries(entries.flatMap(([name, member]) => (member === undefined ? [] : [[name, member]])))
}

/** A field may be called `constructor`, which every object inherits. */
export function memberOf(struct: JsonValue | undefined, name: string): JsonValue | undefined {
  return isRecord(struct) && Object.hasOwn(struct, name) ? struct[name] : undefined
}

function textAt(link: JsonValue | undefined, key: string): string | undefined {
  const text = memberOf(link, key)
  return typeof text === 'string' ? text : undefined
}
