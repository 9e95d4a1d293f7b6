// The files that Tiled keeps beside its maps: a project, the object types of before 1.9, and a world.

import { z } from 'zod'
import { decodeText } from '../../../base/text/decodeText'
import { checkShape, parseJson } from '../../../base/text/parseJson'
import { childrenNamed, parseXmlRoot, type XmlElement } from '../../../base/text/parseXml'
import type { TiledProperty } from '../../../convert/tiled/schema'
import type { SourceFile } from '../../../host/host'
import { worldPosition } from '../../../world/kind'

const member = z
  .object({
    name: z.string().default(''),
    type: z.string().optional(),
    propertyType: z.string().optional(),
    propertytype: z.string().optional(),
    value: z.unknown().optional(),
  })
  .transform(({ name, type, propertyType, propertytype = propertyType, value }): TiledProperty => ({
    name,
    type: type || 'string',
    propertytype,
    value,
  }))

/** A class or an enum. */
const customType = z.object({
  name: z.string().default(''),
  type: z.string().default('enum'),
  color: z.string().optional(),
  members: z.array(member).default([]),
  /** Before Tiled 1.9, a class could only be a property's value. */
  useAs: z.array(z.string()).default(['property']),
  values: z.array(z.string()).default([]),
  storageType: z.string().optional(),
  valuesAsFlags: z.boolean().default(false),
})
export type CustomType = z.output<typeof customType>

const project = z.object({
  folders: z.array(z.string()).default([]),
  propertyTypes: z.array(customType).default([]),
  objectTypesFile: z.string().optional(),
  automappingRulesFile: z.string().optional(),
  properties: z.array(member).default([]),
})
export type ProjectFile = z.output<typeof project>

/** An item of `objecttypes.json` has `properties`. One of `propertytypes.json` is as in a project. */
const listedType = customType
  .extend({ type: z.string().optional(), properties: z.array(member).default([]) })
  .transform(({ type, properties, ...rest }): CustomType =>
    type ? { ...rest, type } : { ...rest, type: 'class', members: properties, useAs: ['object', 'tile'] },
  )

const position = z.number().default(0).transform(Math.round).pipe(worldPosition)

const world = z.object({
  maps: z.array(z.object({ fileName: z.string(), x: position, y: position })).default([]),
  patterns: z
    .array(
      z.object({
        regexp: z.string(),
        multiplierX: z.int().default(1),
        multiplierY: z.int().default(1),
        offsetX: position,
        offsetY: position,
      }),
    )
    .default([]),
  gridWidth: position,
  gridHeight: position,
  properties: z.array(member).default([]),
})
export type WorldFile = z.output<typeof world>

export function parseProject({ path, bytes }: SourceFile): ProjectFile {
  return checkShape(project, parseJson(decodeText(bytes, path), path), path)
}

export function parseWorld({ path, bytes }: SourceFile): WorldFile {
  return checkShape(world, parseJson(decodeText(bytes, path), path), path)
}

export function parseTypes({ path, bytes }: SourceFile): CustomType[] {
  const text = decodeText(bytes, path)
  const json = /^\s*</.test(text) ? typesFromXml(parseXmlRoot(text, path)) : parseJson(text, path)
  return checkShape(z.array(listedType), json, path)
}

function typesFromXml(root: XmlElement): unknown[] {
  return childrenNamed(root, 'objecttype').map((type) => ({
    name: type.attributes.name,
    color: type.attributes.color,
    properties: childrenNamed(type, 'property').map(({ attributes }) => ({ ...attributes, value: attributes.default })),
  }))
}
