import { checkLimit } from '../../base/limits'
import { DEFAULT_DURATION_MS } from '../../sprite/model'
import { ByteReader, hasSignature } from '../binary/byteReader'
import type {
  AsepriteFile,
  Cel,
  CelContent,
  FileFrame,
  FileLayer,
  FileSlice,
  FileTileset,
  SliceKey,
  Tag,
  TileBits,
  WithUserData,
} from './file'
import { readString, readUserData } from './userData'

const HEADER_BYTES = 128
const HEADER_FLAG = { layerOpacity: 1, composeGroups: 2 }
const LAYER_FLAG = { visible: 1, background: 8, reference: 64 }
const LAYER_TYPE = { group: 1, tilemap: 2 }
const CEL_TYPE = { raw: 0, linked: 1, compressed: 2, tilemap: 3 }
const SLICE_FLAG = { ninePatch: 1, pivot: 2 }
const TILESET_FLAG = { external: 1, embedded: 2 }
const FRAME_MAGIC = 0xf1fa
const CHUNK = {
  oldPalette: 0x0004,
  sixBitPalette: 0x0011,
  layer: 0x2004,
  cel: 0x2005,
  celExtra: 0x2006,
  tags: 0x2018,
  palette: 0x2019,
  userData: 0x2020,
  slice: 0x2022,
  tileset: 0x2023,
}

interface Chunk {
  type: number
  reader: ByteReader
}

export function isAseprite(bytes: Uint8Array): boolean {
  const hasColorDepth = ['\x08\0', '\x10\0', '\x20\0'].some((depth) => hasSignature(bytes, depth, 12))
  return hasSignature(bytes, '\xe0\xa5', 4) && hasColorDepth
}

export function parseAseprite(bytes: Uint8Array, path: string): AsepriteFile {
  const reader = new ByteReader(bytes, path)
  const header = reader.section(HEADER_BYTES).skip(6)
  const [frameCount, width, height, colorDepth] = [header.uint16(), header.uint16(), header.uint16(), header.uint16()]
  const bytesPerPixel = ([1, 2, 4] as const).find((candidate) => candidate * 8 === colorDepth)
  if (!bytesPerPixel || frameCount * width * height === 0) throw reader.damaged()
  const flags = header.uint32()
  const defaultDurationMs = header.uint16() || DEFAULT_DURATION_MS
  const transparentIndex = header.skip(8).uint8()
  const [pixelWidth, pixelHeight] = [header.skip(5).uint8(), header.uint8()]
  const file: AsepriteFile = {
    path,
    width,
    height,
    bytesPerPixel,
    transparentIndex,
    hasLayerOpacity: (flags & HEADER_FLAG.layerOpacity) !== 0,
    composesGroups: (flags & HEADER_FLAG.composeGroups) !== 0,
    hasSquarePixels: pixelWidth === pixelHeight || pixelWidth * pixelHeight === 0,
    layers: [],
    frames: [],
    tags: [],
    slices: [],
    tilesets: new Map(),
  }
  while (file.frames.length < frameCount) {
    file.frames.push(readFrame(reader.section(reader.uint32() - 4), file, defaultDurationMs))
  }
  return file
}

function readFrame(reader: ByteReader, file: AsepriteFile, defaultDurationMs: number): FileFrame {
  if (reader.uint16() !== FRAME_MAGIC) throw reader.damaged()
  const shortCount = reader.uint16()
  const durationMs = reader.uint16() || defaultDurationMs
  const chunks = reader.list(reader.skip(2).uint32() || shortCount, (): Chunk => {
    const chunk = reader.section(reader.uint32() - 4)
    return { type: chunk.uint16(), reader: chunk }
  })
  const palette = paletteAfter(chunks, file.frames.at(-1)?.palette ?? new Uint32Array(256))
  const frame: FileFrame = { durationMs, palette, cels: new Map() }
  let awaitingUserData: WithUserData[] = []
  for (const chunk of chunks) {
    if (chunk.type === CHUNK.userData) {
      const owner = awaitingUserData.shift()
      if (owner) owner.userData = readUserData(chunk.reader)
    } else if (chunk.type !== CHUNK.celExtra) awaitingUserData = addChunk(chunk, frame, file)
  }
  return frame
}

function paletteAfter(chunks: Chunk[], before: Uint32Array): Uint32Array {
  // Beside a new chunk, an old one is only a copy without alpha, for old readers.
  const current = chunks.filter(({ type }) => type === CHUNK.palette)
  if (current.length > 0) return current.reduce((palette, { reader }) => readPalette(reader, palette), before)
  return chunks
    .filter(({ type }) => type === CHUNK.oldPalette || type === CHUNK.sixBitPalette)
    .reduce((palette, { type, reader }) => readOldPalette(reader, palette, type === CHUNK.oldPalette ? 8 : 6), before)
}

/** Returns what the user-data chunks after this one describe, in their order. */
function addChunk({ type, reader }: Chunk, frame: FileFrame, file: AsepriteFile): WithUserData[] {
  switch (type) {
    case CHUNK.layer:
      file.layers.push(readLayer(reader, file))
      return file.layers.slice(-1)
    case CHUNK.cel: {
      const layerIndex = reader.uint16()
      const cel = readCel(reader, layerIndex, file)
      frame.cels.set(layerIndex, cel)
      return [cel.content]
    }
    case CHUNK.tags:
      file.tags = readTags(reader)
      return [...file.tags]
    case CHUNK.slice:
      file.slices.push(readSlice(reader))
      return file.slices.slice(-1)
    case CHUNK.tileset:
      file.tilesets.set(reader.uint32(), readTileset(reader))
      return []
    default:
      return []
  }
}

/** Reads a layer, and hangs it under its group. */
function readLayer(reader: ByteReader, { layers, hasLayerOpacity }: AsepriteFile): FileLayer {
  checkLimit('layers', layers.length + 1, reader.file)
  const flags = reader.uint16()
  const type = reader.uint16()
  const depth = reader.uint16()
  const blendMode = reader.skip(4).uint16()
  const opacity = reader.uint8()
  const isBackground = (flags & LAYER_FLAG.background) !== 0
  const layer: FileLayer = {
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

function readCel(reader: ByteReader, layerIndex: number, { frames }: AsepriteFile): Cel {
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

function readTileset(reader: ByteReader): FileTileset {
  const flags = reader.uint32()
  const count = reader.uint32()
  const tile = { width: reader.uint16(), height: reader.uint16() }
  readString(reader.skip(16))
  if (flags & TILESET_FLAG.external) reader.skip(8)
  if (!(flags & TILESET_FLAG.embedded)) return { tile }
  const data = reader.bytes(reader.uint32())
  return { tile, strip: { width: tile.width, height: tile.height * count, data, compressed: true } }
}

function readTags(reader: ByteReader): Tag[] {
  const count = reader.uint16()
  return reader.skip(8).list(count, () => {
    const [from, to, direction, repeat] = [reader.uint16(), reader.uint16(), reader.uint8(), reader.uint16()]
    const name = readString(reader.skip(10))
    return { name, from, to, repeat, reverse: (direction & 1) !== 0, pingPong: (direction & 2) !== 0 }
  })
}

function readSlice(reader: ByteReader): FileSlice {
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
function readPalette(reader: ByteReader, before: Uint32Array): Uint32Array {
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
function readOldPalette(reader: ByteReader, before: Uint32Array, bitsPerChannel: 6 | 8): Uint32Array {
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
