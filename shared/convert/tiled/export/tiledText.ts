import { formatJson } from '../../../base/text/formatJson'
import { joinNumbers } from '../../../base/text/joinNumbers'
import { SIGNATURE } from '../../../host/host'
import type { Notes } from '../../notes'
import type {
  TiledCells,
  TiledImage,
  TiledLayer,
  TiledObject,
  TiledProperty,
  TiledTile,
  TiledTileLayer,
  TiledWangSet,
} from '../schema'
import type { Syntax } from './objects'
import type { WrittenMap } from './toTiledMap'

// Not a library's work: xmlbuilder2 leaves `&amp;` in a name unescaped, and fast-xml-builder loses an attribute's line breaks.
type Attributes = Record<string, string | number | boolean | undefined>

interface XmlNode {
  name: string
  attributes: Attributes
  content: XmlNode[] | string
}

const ONE_A_LINE = ['objects', 'tiles', 'chunks', 'wangtiles', 'properties']

// oxlint-disable-next-line no-control-regex -- these are the characters that XML has no way to write
const UNWRITABLE = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff\p{Surrogate}]/gu

/** What Tiled takes a missing attribute to be. */
const DEFAULTS = new Map<string, unknown>(
  Object.entries({ type: '', opacity: 1, visible: true, rotation: 0, margin: 0, spacing: 0, draworder: 'topdown' }),
)

/**
 * A map as TMJ, or as TMX, which is the inverse of `fromXml`. Tiled drops the signature when it saves, so a map that
 * someone has worked on there no longer counts as ours.
 */
export function tiledText(map: WrittenMap, syntax: Syntax, notes: Notes): string {
  if (syntax === 'tmj') return formatJson({ type: 'map', comment: SIGNATURE, ...map }, ONE_A_LINE)
  const { properties, tilesets, layers, ...rest } = map
  const root = element('map', rest, [propertiesOf(properties), ...tilesets.map(tileset), ...layers.map(layer)])
  const text = format(root, '').replace(UNWRITABLE, () => {
    notes.add('tiled.controlCharacters')
    return '\ufffd'
  })
  return `<?xml version="1.0" encoding="UTF-8"?>\n<!-- ${SIGNATURE} -->\n${text}`
}

function tileset(tiled: WrittenMap['tilesets'][number]): XmlNode {
  const { tileoffset, grid, transformations, tiles = [], wangsets } = tiled
  return element('tileset', attributesOf(tiled), [
    tileoffset && element('tileoffset', tileoffset),
    grid && element('grid', grid),
    transformations && element('transformations', transformations),
    propertiesOf(tiled.properties),
    image(tiled),
    ...tiles.map(tile),
    wangsets && element('wangsets', {}, wangsets.map(wangSet)),
  ])
}

function tile(tiled: TiledTile): XmlNode {
  const frames = tiled.animation?.map((frame) => element('frame', frame))
  return element('tile', attributesOf(tiled), [
    propertiesOf(tiled.properties),
    image(tiled),
    tiled.objectgroup && layer(tiled.objectgroup),
    frames && element('animation', {}, frames),
  ])
}

function wangSet(set: TiledWangSet): XmlNode {
  return element('wangset', attributesOf(set), [
    ...set.colors.map((color) => element('wangcolor', attributesOf(color), [propertiesOf(color.properties)])),
    ...set.wangtiles.map(({ tileid, wangid }) => element('wangtile', { tileid, wangid: wangid.join(',') })),
    propertiesOf(set.properties),
  ])
}

function layer(tiled: TiledLayer): XmlNode {
  const attributes = attributesOf(tiled, 'type', 'x', 'y', 'startx', 'starty')
  const properties = propertiesOf(tiled.properties)
  switch (tiled.type) {
    case 'tilelayer':
      return element('layer', attributes, [properties, tileData(tiled)])
    case 'objectgroup':
      return element('objectgroup', attributes, [properties, ...tiled.objects.map(object)])
    case 'imagelayer':
      return element('imagelayer', attributes, [properties, image(tiled)])
    case 'group':
      return element('group', attributes, [properties, ...tiled.layers.map(layer)])
  }
}

function tileData({ data = [], width = 1, chunks }: TiledTileLayer): XmlNode {
  const content = chunks?.map(({ data: gids, ...area }) => element('chunk', area, csv(gids, area.width)))
  return element('data', { encoding: 'csv' }, content ?? csv(data, width))
}

function csv(gids: TiledCells, width: number): string {
  return `\n${joinNumbers(gids instanceof Uint32Array ? gids : Uint32Array.from<unknown>(gids, Number), width)}\n`
}

function object(tiled: TiledObject): XmlNode {
  const { point, ellipse, polygon, polyline, text } = tiled
  const path = (name: string, points: TiledObject['polygon']): XmlNode | undefined =>
    points && element(name, { points: points.map(({ x, y }) => `${x},${y}`).join(' ') })
  return element('object', attributesOf(tiled, 'point', 'ellipse'), [
    propertiesOf(tiled.properties),
    point ? element('point', {}) : undefined,
    ellipse ? element('ellipse', {}) : undefined,
    path('polygon', polygon),
    path('polyline', polyline),
    text && element('text', attributesOf(text, 'text'), text.text),
  ])
}

function image({ image: source, imagewidth: width, imageheight: height }: TiledImage): XmlNode | undefined {
  return source ? element('image', { source, width, height }) : undefined
}

function propertiesOf(properties: TiledProperty[] = []): XmlNode | undefined {
  return properties.length > 0
    ? element(
        'properties',
        {},
        properties.map((each) => property(each)),
      )
    : undefined
}

function property({ name, type, propertytype, value, members }: TiledProperty, tag = 'property'): XmlNode {
  const attributes = {
    name: tag === 'item' ? undefined : name,
    type: type === 'string' ? undefined : type,
    propertytype,
  }
  if (!members) return element(tag, { ...attributes, value: typeof value === 'string' ? value : JSON.stringify(value) })
  return element(
    tag,
    attributes,
    type === 'list' ? members.map((item) => property(item, 'item')) : [propertiesOf(members)],
  )
}

/** The plain fields, but for the image's and those that say nothing. */
function attributesOf(fields: object, ...except: string[]): Attributes {
  const attributes: Attributes = {}
  for (const [name, value] of Object.entries(fields)) {
    if (except.includes(name) || name.startsWith('image') || DEFAULTS.get(name) === value) continue
    if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') attributes[name] = value
  }
  return attributes
}

/** Attributes and children that are undefined are left out. */
function element(name: string, attributes: Attributes, content: (XmlNode | undefined)[] | string = []): XmlNode {
  return { name, attributes, content: typeof content === 'string' ? content : content.filter((child) => !!child) }
}

function format({ name, attributes, content }: XmlNode, indent: string): string {
  const open = `${indent}<${name}${Object.entries(attributes).map(formatAttribute).join('')}`
  if (content.length === 0) return `${open}/>\n`
  if (typeof content === 'string') return `${open}>${content.replace(/[&<>\r]/g, escape)}</${name}>\n`
  return `${open}>\n${content.map((child) => format(child, `${indent} `)).join('')}${indent}</${name}>\n`
}

function formatAttribute([name, value]: [string, Attributes[string]]): string {
  if (value === undefined) return ''
  // A parser turns a bare line break or tab in an attribute into a space.
  return ` ${name}="${typeof value === 'string' ? value.replace(/[&<>"\t\n\r]/g, escape) : Number(value)}"`
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

function escape(character: string): string {
  return ENTITIES[character] ?? `&#${character.charCodeAt(0)};`
}
