import { checkLimit } from '../../base/limits'
import type { ByteReader } from '../binary/byteReader'
import type { AsepriteFile, Cel, CelContent, FileSlice, Layer, SliceKey, Tag, TileBits, Tileset } from './file'
import { readString } from './userData'

const LAYER_FLAG = { visible: 1, background: 8, reference: 64 }
const LAYER_TYPE = { group: 1, tilemap: 2 }
const CEL_TYPE = { raw: 0, linked: 1, compressed: 2, tilemap: 3 }
const SLICE_FLAG = { ninePatch: 1, pivot: 2 }
const TILESET_FLAG = { external: 1, embedded: 2 }

/** Reads a layer, and hangs it under its group. */
export function readLayer(reader: ByteReader, { layers, hasLayerOpacity }: AsepriteFile): Layer {
  checkLimit('layers', layers.length + 1, reader.file)
  const flags = reader.uint16()
  const type = reader.uint16()
  const depth = reader.uint16()
  const blendMode = reader.skip(4).uint16()
  const opacity = reader.uint8()
  const isBackground = (flags & LAYER_FLAG.background) !== 0
  const layer: Layer = {
    name: readString(reader.skip(3)),
    index: layers.length,
    depth,
    visible: (flags & (LAYER_FLAG.visible | LAYER_FLAG.reference)) === LAYER_FLAG.visible,
    isBackground,
    blendMode: isBackground ? 0 : blendMode,
    opacity: hasLayerOpacity && !isBackground ? opacity : 255,
    children: type === LAYER_TYPE.group ? [] : undefined,
    tilesetId: type === LAYER_TYPE.tilemap ? reader.uint32() : undefined,
  }
  if (depth === 0) return layer
  const siblings = layers.findLast((candidate) => candidate.depth < depth)?.children
  if (!siblings) throw reader.damaged()
  checkLimit('nesting', depth, reader.file)
  siblings.push(layer)
  return layer
}

export function readCel(reader: ByteReader, layerIndex: number, { frames }: AsepriteFile): Cel {
  const placement = { x: reader.int16(), y: reader.int16(), opacity: reader.uint8() }
  const type = reader.uint16()
  const zIndex = reader.int16()
  reader.skip(5)
  const isLinked = type === CEL_TYPE.linked
  const content = isLinked ? frames[reader.uint16()]?.cels.get(layerIndex)?.content : readContent(reader, type)
  if (!content) throw reader.damaged()
  return { ...placement, zIndex, content }
}

function readContent(reader: ByteReader, type: number): CelContent {
  if (type > CEL_TYPE.tilemap) throw reader.damaged()
  return {
    width: reader.uint16(),
    height: reader.uint16(),
    tileBits: type === CEL_TYPE.tilemap ? readTileBits(reader) : undefined,
    compressed: type !== CEL_TYPE.raw,
    data: reader.bytes(),
  }
}

function readTileBits(reader: ByteReader): TileBits {
  const bytesPerTile = reader.uint16() / 8
  if (![1, 2, 4].includes(bytesPerTile)) throw reader.damaged()
  const masks = { id: reader.uint32(), flipX: reader.uint32(), flipY: reader.uint32(), flipDiagonal: reader.uint32() }
  reader.skip(10)
  return { bytesPerTile, ...masks }
}

export function readTileset(reader: ByteReader): Tileset {
  const flags = reader.uint32()
  const count = reader.uint32()
  const tile = { width: reader.uint16(), height: reader.uint16() }
  readString(reader.skip(16))
  if (flags & TILESET_FLAG.external) reader.skip(8)
  if (!(flags & TILESET_FLAG.embedded)) return { tile }
  const data = reader.bytes(reader.uint32())
  return { tile, strip: { width: tile.width, height: tile.height * count, data, compressed: true } }
}

export function readTags(reader: ByteReader): Tag[] {
  const count = reader.uint16()
  return reader.skip(8).list(count, () => {
    const [from, to, direction, repeat] = [reader.uint16(), reader.uint16(), reader.uint8(), reader.uint16()]
    const name = readString(reader.skip(10))
    return { name, from, to, repeat, reverse: (direction & 1) !== 0, pingPong: (direction & 2) !== 0 }
  })
}

export function readSlice(reader: ByteReader): FileSlice {
  const count = reader.uint32()
  const flags = reader.uint32()
  const name = readString(reader.skip(4))
  const isNinePatch = (flags & SLICE_FLAG.ninePatch) !== 0
  const keys = reader.list(count, (): SliceKey => {
    const frame = reader.uint32()
    const rect = { x: reader.int32(), y: reader.int32(), width: reader.int32(), height: reader.int32() }
    if (isNinePatch) reader.skip(16)
    if (!(flags & SLICE_FLAG.pivot)) return { frame, rect }
    return { frame, rect, pivot: { x: rect.x + reader.int32(), y: rect.y + reader.int32() } }
  })
  return { name, isNinePatch, keys: keys.sort((a, b) => a.frame - b.frame) }
}

/** The palette after this chunk's changes. Entries past 255 are dropped, as no pixel can name them. */
export function readPalette(reader: ByteReader, before: Uint32Array): Uint32Array {
  const palette = before.slice()
  const first = reader.skip(4).uint32()
  const last = reader.uint32()
  reader.skip(8)
  for (let index = first; index <= last; index++) {
    const hasName = reader.uint16() & 1
    palette[index] = reader.uint32()
    if (hasName) readString(reader)
  }
  return palette
}

/** The same for the two older chunks, which have no alpha. */
export function readOldPalette(reader: ByteReader, before: Uint32Array, bitsPerChannel: 6 | 8): Uint32Array {
  const palette = before.slice()
  const widen = (value: number): number => ((value << (8 - bitsPerChannel)) | (value >> (2 * bitsPerChannel - 8))) & 255
  for (let packets = reader.uint16(), index = 0; packets > 0; packets--) {
    index += reader.uint8()
    for (let colors = reader.uint8() || 256; colors > 0; colors--) {
      palette[index++] =
        widen(reader.uint8()) | (widen(reader.uint8()) << 8) | (widen(reader.uint8()) << 16) | 0xff000000
    }
  }
  return palette
}
