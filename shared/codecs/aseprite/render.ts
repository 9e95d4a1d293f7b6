import { attempt, memoize } from 'es-toolkit'
import { LRUCache } from 'lru-cache'
import { groupBy } from '../../base/collections'
import type { Size } from '../../base/geometry'
import { MEBIBYTE } from '../../base/limits'
import { InputError } from '../../base/problems'
import type { Host } from '../../host/host'
import { refuseHugeAnimation, type LazyFrame } from '../../imaging/lazyFrames'
import { createImage, refuseHugeImage, type RgbaImage } from '../../imaging/image'
import { drawOver, multiply, pixelSourceOf, type PixelSource } from '../../imaging/blend'
import type { AsepriteFile, CelContent, FileFrame, FileLayer, TileBits } from './file'

/** Undefined for a tilemap whose tiles are not in the file. */
type CelReader = (content: CelContent, layer: FileLayer, palette: Uint32Array) => PixelSource | undefined

/** The numbers as they are stored: colours, palette indexes or tiles. */
interface Unpacked extends Size {
  values: Uint8Array | Uint16Array | Int32Array
}

interface Lookup extends Size {
  valueAt(x: number, y: number): number
}

const LINKED_CEL_BYTES = 64 * MEBIBYTE

/** Each frame with its layers flattened, as Aseprite draws it. */
export function renderAseprite(file: AsepriteFile, host: Pick<Host, 'inflate'>): LazyFrame<RgbaImage>[] {
  refuseHugeAnimation(file, file.frames.length, file.path)
  const surfaceOfCel = celReader(file, host)

  function flatten(layers: FileLayer[], frame: FileFrame): RgbaImage {
    const canvas = createImage(file.width, file.height)
    for (const layer of inDrawingOrder(layers, frame, file.composesGroups)) {
      const cel = frame.cels.get(layer.index)
      if (layer.children) {
        drawOver(canvas, flatten(layer.children, frame), { x: 0, y: 0 }, layer.blendMode, layer.opacity)
      } else if (cel) {
        const surface = surfaceOfCel(cel.content, layer, frame.palette)
        if (surface) drawOver(canvas, surface, cel, layer.blendMode, multiply(cel.opacity, layer.opacity))
      }
    }
    return canvas
  }

  const topLevel = file.layers.filter(({ depth }) => depth === 0)
  return file.frames.map((frame) => ({ durationMs: frame.durationMs, draw: () => flatten(topLevel, frame) }))
}

/**
 * A cel's z-index moves it by that many rows of the stack, and past the layer that it then ties with. Every layer takes
 * up a row, even one inside a hidden group.
 */
function inDrawingOrder(layers: FileLayer[], { cels }: FileFrame, composesGroups: boolean): FileLayer[] {
  return (composesGroups ? layers : withGroupsOpened(layers))
    .map((layer, row) => ({ layer, row, z: cels.get(layer.index)?.zIndex ?? 0 }))
    .sort((a, b) => a.row + a.z - (b.row + b.z) || a.z - b.z)
    .map(({ layer }) => layer)
    .filter(({ visible, children }) => visible && (composesGroups || !children))
}

function withGroupsOpened(layers: FileLayer[], isShown = true): FileLayer[] {
  return layers.flatMap((layer) => [
    isShown ? layer : { ...layer, visible: false },
    ...withGroupsOpened(layer.children ?? [], isShown && layer.visible),
  ])
}

/** Turns cels of any colour mode, and tilemaps, into RGBA. */
function celReader(
  { path, bytesPerPixel, transparentIndex, tilesets, frames }: AsepriteFile,
  host: Pick<Host, 'inflate'>,
): CelReader {
  const unpackStrip = memoize((strip: CelContent) => lookupOf(unpack(strip, bytesPerPixel, path, host)))
  const contents = frames.flatMap(({ cels }) => Array.from(cels.values(), ({ content }) => content))
  const uses = groupBy(contents, (content) => content)
  const linked = new LRUCache<CelContent, Unpacked>({
    maxSize: LINKED_CEL_BYTES,
    sizeCalculation: ({ values }) => values.byteLength + 1,
  })

  function unpackCel(content: CelContent): Unpacked {
    const unpacked = linked.get(content) ?? unpack(content, bytesPerPixel, path, host)
    if (uses.get(content)?.length !== 1) linked.set(content, unpacked)
    return unpacked
  }

  function colorsOf({ isBackground }: FileLayer, palette: Uint32Array): (stored: number) => number {
    if (bytesPerPixel === 4) return (rgba) => rgba
    if (bytesPerPixel === 2) return (grey) => ((grey & 255) * 0x010101) | ((grey >> 8) << 24)
    return (index) => (index === transparentIndex && !isBackground ? 0 : (palette[index] ?? 0))
  }

  function tilemap(content: CelContent, bits: TileBits, { tilesetId = -1 }: FileLayer): Lookup | undefined {
    const tileset = tilesets.get(tilesetId)
    if (!tileset?.strip) return undefined
    const strip = unpackStrip(tileset.strip)
    const cells = lookupOf(unpack(content, bits.bytesPerTile, path, host))
    const { width, height } = tileset.tile
    const empty = bytesPerPixel === 1 ? transparentIndex : 0
    function valueAt(x: number, y: number): number {
      const cell = cells.valueAt(Math.floor(x / width), Math.floor(y / height))
      const across = cell & bits.flipX ? width - 1 - (x % width) : x % width
      const down = cell & bits.flipY ? height - 1 - (y % height) : y % height
      const [column, row] = cell & bits.flipDiagonal ? [down, across] : [across, down]
      const top = ((cell & bits.id) >>> 0) * height
      return column < width && row < height && top < strip.height ? strip.valueAt(column, top + row) : empty
    }
    return { width: cells.width * width, height: cells.height * height, valueAt }
  }

  return (content, layer, palette) => {
    const toRgba = colorsOf(layer, palette)
    if (content.tileBits) {
      const tiles = tilemap(content, content.tileBits, layer)
      return tiles && colored(tiles, toRgba)
    }
    const cel = unpackCel(content)
    return cel.values instanceof Int32Array ? pixelSourceOf(cel, cel.values) : colored(lookupOf(cel), toRgba)
  }
}

function lookupOf({ width, height, values }: Unpacked): Lookup {
  return { width, height, valueAt: (x, y) => values[y * width + x] ?? 0 }
}

function colored(stored: Lookup, toRgba: (stored: number) => number): PixelSource {
  let row = new Int32Array()
  function rowAt(y: number, left: number, right: number): Int32Array {
    if (row.length !== right - left) row = new Int32Array(right - left)
    for (let x = left; x < right; x++) row[x - left] = toRgba(stored.valueAt(x, y))
    return row
  }
  return { width: stored.width, height: stored.height, rowAt }
}

function unpack(content: CelContent, bytesEach: number, path: string, host: Pick<Host, 'inflate'>): Unpacked {
  refuseHugeImage(content, path)
  const { width, height, data, compressed } = content
  const length = width * height * bytesEach
  const [, bytes] = attempt(() => (compressed && length > 0 ? host.inflate(data, length) : data))
  if (!bytes || bytes.length < length) throw new InputError(path, 'import.binaryDamaged')
  const { buffer, byteOffset } = bytes.byteOffset % bytesEach === 0 ? bytes : new Uint8Array(bytes)
  // Little-endian, like every machine that we run on.
  if (bytesEach === 4) return { width, height, values: new Int32Array(buffer, byteOffset, width * height) }
  return { width, height, values: bytesEach === 2 ? new Uint16Array(buffer, byteOffset, width * height) : bytes }
}
