import { DEFAULT_DURATION_MS } from '../../sprite/model'
import { ByteReader, hasSignature } from '../binary/byteReader'
import { readCel, readLayer, readOldPalette, readPalette, readSlice, readTags, readTileset } from './chunks'
import type { Annotated, AsepriteFile, FileFrame } from './file'
import { readUserData } from './userData'

const HEADER_BYTES = 128
const HEADER_FLAG = { layerOpacity: 1, composeGroups: 2 }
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
  let awaitingUserData: Annotated[] = []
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
function addChunk({ type, reader }: Chunk, frame: FileFrame, file: AsepriteFile): Annotated[] {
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
