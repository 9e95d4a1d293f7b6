import { joinNumbers } from '../../../base/text/joinNumbers'
import type {
  TiledCells,
  TiledLayer,
  TiledObject,
  TiledProperty,
  TiledTile,
  TiledTileLayer,
  TiledWangSet,
} from '../schema'
import type { WrittenMap } from './map'
import { element, type Attributes, type Element } from './xmlText'

/** What Tiled takes a missing attribute to be. */
const DEFAULTS = new Map<string, unknown>(
  Object.entries({ type: '', opacity: 1, visible: true, rotation: 0, margin: 0, spacing: 0, draworder: 'topdown' }),
)

/** The inverse of `fromXml`: a map in the shape of Tiled's JSON, as TMX. */
export function toXml({ properties, tilesets, layers, ...rest }: WrittenMap): Element {
  return element('map', rest, [propertiesOf(properties), ...tilesets.map(tileset), ...layers.map(layer)])
}

function tileset(tiled: WrittenMap['tilesets'][number]): Element {
  const { tileoffset, transformations, tiles = [], wangsets } = tiled
  return element('tileset', attributesOf(tiled), [
    tileoffset && element('tileoffset', tileoffset),
    transformations && element('transformations', transformations),
    propertiesOf(tiled.properties),
    image(tiled),
    ...tiles.map(tile),
    wangsets && element('wangsets', {}, wangsets.map(wangSet)),
  ])
}

function tile(tiled: TiledTile): Element {
  const frames = tiled.animation?.map((frame) => element('frame', frame))
  return element('tile', attributesOf(tiled), [
    propertiesOf(tiled.properties),
    image(tiled),
    tiled.objectgroup && layer(tiled.objectgroup),
    frames && element('animation', {}, frames),
  ])
}

function wangSet(set: TiledWangSet): Element {
  return element('wangset', attributesOf(set), [
    ...set.colors.map((color) => element('wangcolor', attributesOf(color), [propertiesOf(color.properties)])),
    ...set.wangtiles.map(({ tileid, wangid }) => element('wangtile', { tileid, wangid: wangid.join(',') })),
    propertiesOf(set.properties),
  ])
}

function layer(tiled: TiledLayer): Element {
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

function tileData({ data = [], width = 1, chunks }: TiledTileLayer): Element {
  const content = chunks?.map(({ data: gids, ...area }) => element('chunk', area, csv(gids, area.width)))
  return element('data', { encoding: 'csv' }, content ?? csv(data, width))
}

function csv(gids: TiledCells, width: number): string {
  return `\n${joinNumbers(gids instanceof Uint32Array ? gids : Uint32Array.from<unknown>(gids, Number), width)}\n`
}

function object(tiled: TiledObject): Element {
  const { point, ellipse, polygon, polyline, text } = tiled
  const path = (name: string, points: TiledObject['polygon']): Element | undefined =>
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

function image(owner: { image?: string; imagewidth?: number; imageheight?: number }): Element | undefined {
  const { image: source, imagewidth: width, imageheight: height } = owner
  return source ? element('image', { source, width, height }) : undefined
}

function propertiesOf(properties: TiledProperty[] = []): Element | undefined {
  return properties.length > 0 ? element('properties', {}, properties.map(property)) : undefined
}

function property({ name, type, propertytype, value, members }: TiledProperty): Element {
  const attributes = { name, type: type === 'string' ? undefined : type, propertytype }
  if (members) return element('property', attributes, [propertiesOf(members)])
  return element('property', { ...attributes, value: typeof value === 'string' ? value : JSON.stringify(value) })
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
