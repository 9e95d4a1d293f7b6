// `NAME.d.ts`, which `--types` writes. It imports nothing, and a user's text is in it only as string literals.

import { uniqBy } from 'es-toolkit'
import { groupBy } from '../base/collections'
import { compareNaturally, fileNameFor } from '../base/names'
import { SIGNATURE, type OutputFile } from '../host/host'
import type { GameMap } from '../map/model'
import { instancesOf, type ResolvedDocument } from '../project/instances'
import type { SpriteData, SpriteNames } from '../runtime/spriteData'
import type { Sprite } from '../sprite/model'
import { enumOf, structOf } from '../types/lookup'
import type { Field, ProjectTypes, ValueType } from '../types/model'
import { typeOf } from '../types/resolve'
import type { NamesByKind } from './nameConstants'

export function spriteTypings({ content, definitions = [] }: ResolvedDocument<Sprite>, data: SpriteData): OutputFile {
  const kinds = namesByKind(data).map(([kind, names]) => {
    return { kind, type: `${kind.charAt(0).toUpperCase()}${kind.slice(1)}Name`, union: unionOf(names) }
  })
  return typingsFile(data.name, [
    ...kinds.map(({ type, union }) => `export type ${type} =${union}`),
    `/** For \`new Animator<Names>(json)\`. */\nexport default interface Names ${block(kinds.map(({ kind, type }) => `${kind}: ${type}`))}`,
    ...definitions.flatMap((types) => [
      ...describe([types]),
      `/** By the notify's name. */\nexport interface NotifyPayloads ${payloadsOf(content, 'notify', types)}`,
      `/** By the box's name. */\nexport interface BoxPayloads ${payloadsOf(content, 'box', types)}`,
    ]),
  ])
}

/** None for a map that links no types. */
export function mapTypings({ name, definitions = [] }: ResolvedDocument<GameMap>): OutputFile[] {
  if (definitions.length === 0) return []
  const objects = `/** An object of a defined type. Testing its \`type\` narrows its \`properties\`. */
export type TypedObject = { [Name in keyof Types]: { type: Name; properties: Types[Name] } }[keyof Types]`
  return [typingsFile(name, [...describe(definitions), objects])]
}

function typingsFile(name: string, declarations: string[]): OutputFile {
  const content = `${[`// ${SIGNATURE} The next export replaces it.`, ...declarations].join('\n\n')}\n`
  return { name: `${fileNameFor(name)}.d.ts`, content }
}

function namedIn({ animations, graph }: SpriteData): { [Kind in keyof SpriteNames]: { name: string }[] } {
  const directions = animations.flatMap((animation) => animation.directions)
  const notifies = animations.flatMap((animation) => animation.notifies)
  const poses = directions.flatMap(({ frames }) => frames)
  const keysOf = (table: object = {}): { name: string }[] => Object.keys(table).map((name) => ({ name }))
  return {
    animation: animations,
    direction: directions,
    notify: notifies.filter(({ lastFrame }) => lastFrame === undefined),
    range: notifies.filter(({ lastFrame }) => lastFrame !== undefined),
    socket: poses.flatMap(({ sockets = [] }) => sockets),
    box: poses.flatMap(({ boxes = [] }) => boxes),
    ...(graph && { parameter: keysOf(graph.parameters), trigger: keysOf(graph.triggers) }),
  }
}

export function namesByKind(data: SpriteData): NamesByKind {
  return Object.entries(namedIn(data)).map(([kind, items]) => [
    kind,
    [...new Set(items.map(({ name }) => name))].sort(compareNaturally),
  ])
}

function unionOf(names: string[]): string {
  return names.map((name) => `\n  | ${literal(name)}`).join('') || ' never'
}

/** A tileset may link other types than its map does. Where both define a name, the map's counts. */
function describe(definitions: ProjectTypes[]): string[] {
  const enums = definitions.flatMap((types) =>
    types.enums.map(({ name, values, flags, numbered }) => ({
      name,
      text: numbered ? 'number' : flags ? 'string' : values.map((each) => literal(each.name)).join(' | ') || 'never',
    })),
  )
  const structs = definitions.flatMap((types) =>
    types.types.map(({ name, fields }) => ({ name, text: block(fields.map((field) => memberFor(field, types))) })),
  )
  const byName = (list: { name: string; text: string }[]): string =>
    block(uniqBy(list, ({ name }) => name).map(({ name, text }) => `${literal(name)}: ${text}`))
  return [`export interface Enums ${byName(enums)}`, `export interface Types ${byName(structs)}`]
}

function memberFor(field: Field, types: ProjectTypes): string {
  return `${literal(field.name)}${field.default === undefined ? '?' : ''}: ${typeScriptFor(field.holds, types)}`
}

function typeScriptFor(holds: ValueType, types: ProjectTypes): string {
  switch (holds.kind) {
    case 'number':
      return 'number'
    case 'bool':
      return 'boolean'
    case 'text':
    case 'color':
    case 'file':
    case 'reference':
      return 'string'
    case 'point':
      return '{ x: number; y: number }'
    case 'path':
      return '{ x: number; y: number }[]'
    case 'list':
      return holds.nullable ? `(${typeScriptFor(holds.item, types)} | null)[]` : `${typeScriptFor(holds.item, types)}[]`
    case 'enum':
      return `Enums[${literal(enumOf(types, holds)?.name ?? '')}]`
    case 'struct':
      return `Types[${literal(structOf(types, holds)?.name ?? '')}]`
  }
}

/** A name is listed only if all that have it are of defined types. */
function payloadsOf(sprite: Sprite, role: 'notify' | 'box', types: ProjectTypes): string {
  const uses = instancesOf(sprite).filter(({ site }) => site.role === role)
  const members = [...groupBy(uses, ({ site }) => site.name)].flatMap(([name, namesakes]) => {
    const held = [...new Set(namesakes.map(({ instance }) => typeOf(instance, types)))]
    if (!held.every((type) => type !== undefined)) return []
    return `${literal(name)}: ${held.map((type) => `Types[${literal(type.name)}]`).join(' | ')}`
  })
  return block(members.sort(compareNaturally))
}

function block(members: string[]): string {
  return members.length === 0 ? '{}' : `{\n${members.join('\n').replace(/^/gm, '  ')}\n}`
}

/** Older parsers end a line at the two separators that JSON leaves bare. */
function literal(text: string): string {
  return JSON.stringify(text).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')
}
