import weakMemoize from '@emotion/weak-memoize'
import { childrenNamed, parseXmlRoot, type XmlElement } from '../../../base/text/parseXml'

type Json = Record<string, unknown>

const TEXT_ATTRIBUTES = new Set(
  `name type class source template color trans tintcolor backgroundcolor fontfamily encoding compression mode
   orientation terrain wangid`.split(/\s+/),
)
const FLAG_ATTRIBUTES = new Set(
  `visible locked infinite repeatx repeaty wrap bold italic underline strikeout kerning
   hflip vflip rotate preferuntransformed`.split(/\s+/),
)
const FLAGS = new Map(Object.entries({ '0': false, false: false, '1': true, true: true }))

/** A TMX, TSX or TX file as Tiled would have written it in JSON. Its values are left for the schema to judge. */
export function fromXml(text: string, file: string): Json {
  const root = parseXmlRoot(withoutTail(text), file, takeObject)
  if (root.name === 'map')
    return { ...common(root), type: 'map', tilesets: all(root, 'tileset', tileset), layers: layers(root) }
  if (root.name === 'tileset') return { ...tileset(root), type: 'tileset' }
  if (root.name !== 'template') return {}
  return { type: 'template', tileset: first(root, 'tileset', attributes), object: first(root, 'object', object) }
}

/** Tiled stops reading where the map ends, so it never sees what a tool has left after that. */
function withoutTail(text: string): string {
  const end = text.lastIndexOf('</map>')
  return end < 0 ? text : text.slice(0, end + '</map>'.length)
}

const LAYER_READERS = new Map<string, (layer: XmlElement) => Json>([
  ['layer', (layer) => ({ ...common(layer), ...first(layer, 'data', tileData), type: 'tilelayer' })],
  ['objectgroup', objectLayer],
  ['imagelayer', (layer) => ({ ...common(layer), ...first(layer, 'image', image), type: 'imagelayer' })],
  ['group', (layer) => ({ ...common(layer), layers: layers(layer), type: 'group' })],
])

function layers(parent: XmlElement): Json[] {
  return parent.children.flatMap<Json>((layer) => LAYER_READERS.get(layer.name)?.(layer) ?? [])
}

function tileData(data: XmlElement): Json {
  const [encoding, { compression }] = [data.attributes.encoding || 'elements', data.attributes]
  const cells = (holder: XmlElement): unknown =>
    encoding === 'elements' ? all(holder, 'tile', (cell) => toNumber(cell.attributes.gid || '0')) : holder.text
  const chunks = all(data, 'chunk', (chunk) => ({ ...attributes(chunk), data: cells(chunk) }))
  return chunks.length > 0 ? { encoding, compression, chunks } : { encoding, compression, data: cells(data) }
}

const objectsByLayer = weakMemoize((_layer: XmlElement): Json[] => [])

/** A layer's objects are converted as they are parsed, since keeping their elements costs as much as parsing them. */
function takeObject(element: XmlElement, parent: XmlElement): boolean {
  const isInLayer = element.name === 'object' && parent.name === 'objectgroup'
  if (isInLayer) objectsByLayer(parent).push(object(element))
  return isInLayer
}

function objectLayer(layer: XmlElement): Json {
  return { ...common(layer), objects: objectsByLayer(layer), type: 'objectgroup' }
}

function object(element: XmlElement): Json {
  const json = common(element)
  for (const shape of element.children) {
    const { name } = shape
    if (name === 'point' || name === 'ellipse' || name === 'capsule') json[name] = true
    else if (name === 'polygon' || name === 'polyline') json[name] = points(shape)
    else if (name === 'text') json.text = { ...attributes(shape), text: shape.text }
  }
  return json
}

function points(shape: XmlElement): Json[] {
  return (shape.attributes.points?.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(',').map(toNumber)
    return { x, y }
  })
}

function tileset(element: XmlElement): Json {
  return {
    ...common(element),
    ...first(element, 'image', image),
    tileoffset: first(element, 'tileoffset', attributes),
    grid: first(element, 'grid', attributes),
    transformations: first(element, 'transformations', attributes),
    tiles: all(element, 'tile', tile),
    terrains: first(element, 'terraintypes', (list) => all(list, 'terrain', common)),
    wangsets: first(element, 'wangsets', (list) => all(list, 'wangset', wangSet)),
  }
}

function tile(element: XmlElement): Json {
  return {
    ...common(element),
    ...first(element, 'image', image),
    terrain: element.attributes.terrain?.split(',').map((corner) => (corner === '' ? -1 : toNumber(corner))),
    animation: first(element, 'animation', (list) => all(list, 'frame', attributes)) ?? framesInProperties(element),
    objectgroup: first(element, 'objectgroup', objectLayer),
  }
}

/** As The Mana World's tilesets have them, in hundredths of a second. */
function framesInProperties(element: XmlElement): Json[] {
  const values = new Map(properties(element).map(({ name, value }) => [name, Number(value)]))
  const frames: Json[] = []
  for (;;) {
    const [tileid, delay] = ['frame', 'delay'].map((part) => values.get(`animation-${part}${frames.length}`))
    if (tileid === undefined || delay === undefined) return frames
    frames.push({ tileid, duration: 10 * delay })
  }
}

function wangSet(element: XmlElement): Json {
  return {
    ...common(element),
    colors: all(element, 'wangcolor', common),
    cornercolors: all(element, 'wangcornercolor', common),
    edgecolors: all(element, 'wangedgecolor', common),
    wangtiles: all(element, 'wangtile', (each) => ({ ...attributes(each), wangid: wangId(each.attributes.wangid) })),
  }
}

/** Before Tiled 1.5 it was one hexadecimal number, with the top edge in its last digit. */
function wangId(text = ''): unknown[] {
  if (text.includes(',')) return text.split(',').map(toNumber)
  return Array.from(text.replace('0x', '').padStart(8, '0'), (digit) => Number.parseInt(digit, 16)).reverse()
}

/** An image that is embedded rather than named gets an empty name, and a width whether or not it states one. */
function image(element: XmlElement): Json {
  const { source = '', width = first(element, 'data', () => 1), height, trans } = attributes(element)
  return { image: source, imagewidth: width, imageheight: height, transparentcolor: trans }
}

function properties(parent: XmlElement): Json[] {
  if (parent.children.length === 0) return []
  return all(parent, 'properties', (list) => all(list, 'property', property)).flat()
}

function property(element: XmlElement): Json {
  const { name, type = 'string', propertytype } = element.attributes
  const value = element.attributes.value || (element.text.trim() && element.text)
  if (type === 'class') return { name, type, propertytype, members: properties(element) }
  if (type === 'list') return { name, type, propertytype, value: all(element, 'item', property) }
  if (type === 'bool') return { name, type, propertytype, value: toFlag(value) }
  return { name, type, propertytype, value: ['int', 'float', 'object'].includes(type) ? toNumber(value) : value }
}

function common(element: XmlElement): Json {
  const json = attributes(element)
  json.properties = properties(element)
  return json
}

function attributes(element: XmlElement): Json {
  const json: Json = {}
  for (const name in element.attributes) {
    const text = element.attributes[name] ?? ''
    json[name] = TEXT_ATTRIBUTES.has(name) ? text : FLAG_ATTRIBUTES.has(name) ? toFlag(text) : toNumber(text)
  }
  return json
}

function toNumber(text: string): number | string {
  const number = Number(text)
  return Number.isFinite(number) && (number !== 0 || text.trim() !== '') ? number : text
}

function toFlag(text: string): boolean | string {
  return FLAGS.get(text.trim().toLowerCase()) ?? text
}

function all<Result>(parent: XmlElement, name: string, read: (element: XmlElement) => Result): Result[] {
  return childrenNamed(parent, name).map((child) => read(child))
}

function first<Result>(parent: XmlElement, name: string, read: (element: XmlElement) => Result): Result | undefined {
  const found = parent.children.find((child) => child.name === name)
  return found && read(found)
}
