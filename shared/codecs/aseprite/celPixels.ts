import type { Size } from '../../base/geometry'
import { InputError } from '../../base/problems'
import type { Host } from '../../host/host'
import { refuseHugeImage } from '../../imaging/image'
import type { AsepriteFile, CelContent, Layer, TileBits } from './file'

/** Something to draw. It is asked only for the pixels that land on the canvas. */
export interface Surface extends Size {
  pixelAt(x: number, y: number): number
}

/** Turns cels of any colour mode, and tilemaps, into RGBA. */
export class CelPixels {
  readonly #tileStrips = new Map<CelContent, Surface>()

  constructor(
    private readonly file: AsepriteFile,
    private readonly host: Pick<Host, 'inflate'>,
  ) {}

  /** Undefined for a tilemap whose tiles are not in the file. */
  surfaceOf(content: CelContent, layer: Layer, palette: Uint32Array): Surface | undefined {
    const stored = content.tileBits
      ? this.#tilemap(content, content.tileBits, layer)
      : this.#unpack(content, this.file.bytesPerPixel)
    if (!stored) return undefined
    const toRgba = this.#colorsOf(layer, palette)
    return { ...stored, pixelAt: (x, y) => toRgba(stored.pixelAt(x, y)) }
  }

  #colorsOf({ isBackground }: Layer, palette: Uint32Array): (stored: number) => number {
    const { bytesPerPixel, transparentIndex } = this.file
    if (bytesPerPixel === 4) return (rgba) => rgba
    if (bytesPerPixel === 2) return (grey) => ((grey & 255) * 0x010101) | ((grey >> 8) << 24)
    return (index) => (index === transparentIndex && !isBackground ? 0 : (palette[index] ?? 0))
  }

  #tilemap(content: CelContent, bits: TileBits, { tilesetId = -1 }: Layer): Surface | undefined {
    const tileset = this.file.tilesets.get(tilesetId)
    if (!tileset?.strip) return undefined
    const strip = this.#tileStrips.get(tileset.strip) ?? this.#unpack(tileset.strip, this.file.bytesPerPixel)
    this.#tileStrips.set(tileset.strip, strip)
    const cells = this.#unpack(content, bits.bytesPerTile)
    const { width, height } = tileset.tile
    const empty = this.file.bytesPerPixel === 1 ? this.file.transparentIndex : 0
    return {
      width: cells.width * width,
      height: cells.height * height,
      pixelAt(x, y) {
        const cell = cells.pixelAt(Math.floor(x / width), Math.floor(y / height))
        const across = cell & bits.flipX ? width - 1 - (x % width) : x % width
        const down = cell & bits.flipY ? height - 1 - (y % height) : y % height
        const [column, row] = cell & bits.flipDiagonal ? [down, across] : [across, down]
        const top = ((cell & bits.id) >>> 0) * height
        return column < width && row < height && top < strip.height ? strip.pixelAt(column, top + row) : empty
      },
    }
  }

  /** The numbers as they are stored: colours, palette indexes or tiles. */
  #unpack(content: CelContent, bytesEach: number): Surface {
    refuseHugeImage(content, this.file.path)
    const { width, height } = content
    const bytes = this.#bytesOf(content, width * height * bytesEach)
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    if (bytesEach === 1) return { width, height, pixelAt: (x, y) => view.getUint8(y * width + x) }
    if (bytesEach === 2) return { width, height, pixelAt: (x, y) => view.getUint16((y * width + x) * 2, true) }
    return { width, height, pixelAt: (x, y) => view.getInt32((y * width + x) * 4, true) }
  }

  #bytesOf({ data, compressed }: CelContent, length: number): Uint8Array {
    try {
      const bytes = compressed && length > 0 ? this.host.inflate(data, length) : data
      if (bytes.length >= length) return bytes
    } catch {
      // Data that does not inflate is reported like data that is too short.
    }
    throw new InputError(this.file.path, 'import.binaryDamaged')
  }
}
