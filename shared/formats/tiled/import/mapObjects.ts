import { derivedId } from '../../../base/ids'
import { InputError } from '../../../base/problems'
import { checkShape } from '../../../base/text/parseJson'
import { labelOf } from '../../../convert/notes'
import { templateSchema, type TiledObject } from '../../../convert/tiled/schema'
import { keyOf } from '../../../map/cell'
import type { MapObject, ObjectId, Property, Shape } from '../../../map/model'
import { tilesetOf, tileSource } from '../../../map/tiles'
import type { MapTilesets } from './mapTilesets'
import { importObject, importShape } from './objects'
import { importAnnotations, objectIdFor } from './properties'
import { locate, readNamed, type Reading } from './reading'

interface Template {
  /** Without its gid and properties, which mean something only beside the template's own file. */
  object: TiledObject
  shape: Shape
  properties: Property[]
}

/** Imports one map's objects, filling in what their templates say. */
export class MapObjects {
  readonly #templates = new Map<string, Template>()
  readonly #ids = new Set<ObjectId>()

  constructor(
    private readonly tilesets: MapTilesets,
    private readonly reading: Reading,
  ) {}

  async import(own: TiledObject, layer: string): Promise<MapObject> {
    const template = own.template ? await this.#template(own.template) : undefined
    const tiled = template ? overriding(template.object, own) : own
    const ownShape: Shape = own.gid
      ? { kind: 'tile', cell: this.tilesets.cellFor(own.gid, layer) }
      : importShape(own, this.reading)
    const shape = template && ownShape.kind === 'rectangle' ? template.shape : ownShape
    const object = this.#withTileSize(importObject(tiled, this.#idFor(own), shape, this.reading))
    if (!template?.properties.length) return object
    const byName = new Map([...template.properties, ...(object.properties ?? [])].map((each) => [each.name, each]))
    return { ...object, properties: [...byName.values()] }
  }

  /** Old files have no ids, and a merge in version control can leave two objects with one. */
  #idFor({ id: tiledId, name = '' }: TiledObject): ObjectId {
    let id = tiledId ? objectIdFor(tiledId) : undefined
    if (id && this.#ids.has(id)) this.reading.notes.add('tiled.repeatedIds', labelOf({ name, tiledId }))
    if (!id || this.#ids.has(id)) id = derivedId('unnumbered object', this.#ids.size)
    this.#ids.add(id)
    return id
  }

  /** Old files give a tile object no size. */
  #withTileSize(object: MapObject): MapObject {
    const { shape, width, height } = object
    if (shape.kind !== 'tile' || (width && height)) return object
    const use = tilesetOf({ tilesets: this.tilesets.list() }, shape.cell)
    const rect = use && tileSource(use.tileset, keyOf(shape.cell))?.rect
    return rect ? { ...object, width: width || rect.width, height: height || rect.height } : object
  }

  async #template(name: string): Promise<Template> {
    const template = this.#templates.get(name) ?? (await this.#readTemplate(name))
    this.#templates.set(name, template)
    return template
  }

  async #readTemplate(name: string): Promise<Template> {
    const file = await locate(name, this.reading)
    const reading = { ...this.reading, file }
    const { object, tileset } = checkShape(templateSchema, await readNamed(file, 'template', this.reading), file)
    const { gid, properties: listed, id: _, ...rest } = object
    if (gid && !tileset) throw new InputError(file, 'tiled.templateWithoutTileset')
    const shape: Shape =
      gid && tileset
        ? { kind: 'tile', cell: await this.tilesets.cellInTemplate(gid, tileset, reading) }
        : importShape(object, reading)
    reading.notes.add('tiled.detachedTemplates', name)
    return { object: rest, shape, properties: importAnnotations(undefined, listed, reading).properties ?? [] }
  }
}

function overriding(template: TiledObject, own: TiledObject): TiledObject {
  return {
    ...template,
    ...own,
    name: own.name || template.name,
    type: own.type || own.class || template.type,
    width: own.width || template.width,
    height: own.height || template.height,
  }
}
