// Draws an LDtk level from nothing but the keys that LDtk resolves for games. It shares no code with the importer.

import { readFileSync } from 'node:fs'
import { dirname, resolve } from 'pathe'
import { ImageLoader } from '#shared/codecs/imageLoader'
import type { RgbaImage } from '#shared/imaging/image'
import { host } from '../host'

interface StoredTile {
  px: number[]
  src: number[]
  f: number
  a?: number
  d: number[]
}

export interface StoredLevel {
  identifier: string
  pxWid: number
  pxHei: number
  externalRelPath?: string
  layerInstances: {
    __identifier: string
    __opacity: number
    __cWid: number
    __pxTotalOffsetX: number
    __pxTotalOffsetY: number
    __tilesetDefUid: number | null
    layerDefUid: number
    visible: boolean
    autoLayerTiles: StoredTile[]
    gridTiles: StoredTile[]
  }[]
}

const jsonIn = (file: string) => JSON.parse(readFileSync(file, 'utf8'))

/** A project's levels, each with a way to draw it. */
export function storedLevels(file: string) {
  const project = jsonIn(file)
  const images = new ImageLoader(host)
  const listed: StoredLevel[] = [project, ...(project.worlds ?? [])].flatMap(({ levels }) => levels)
  const tilesets: { uid: number; relPath: string | null; tileGridSize: number }[] = project.defs.tilesets

  async function draw({ pxWid: width, pxHei: height, layerInstances }: StoredLevel): Promise<RgbaImage> {
    // Premultiplied, from 0 to 1.
    const sums = new Float32Array(width * height * 4)
    for (const layer of layerInstances.toReversed()) {
      const tileset = tilesets.find(({ uid }) => uid === layer.__tilesetDefUid)
      if (!tileset?.relPath || !layer.visible) continue
      const [sheet, side] = [
        await images.image({ file: resolve(dirname(file), tileset.relPath) }),
        tileset.tileGridSize,
      ]
      for (const { px, src, f, a = 1 } of [...layer.autoLayerTiles, ...layer.gridTiles]) {
        for (let index = 0; index < side * side; index++) {
          const [across, down] = [index % side, Math.floor(index / side)]
          const x = px[0] + layer.__pxTotalOffsetX + (f & 1 ? side - 1 - across : across)
          const y = px[1] + layer.__pxTotalOffsetY + (f & 2 ? side - 1 - down : down)
          if (x < 0 || y < 0 || x >= width || y >= height) continue
          if (src[0] + across >= sheet.width || src[1] + down >= sheet.height) continue
          const [from, to] = [((src[1] + down) * sheet.width + src[0] + across) * 4, (y * width + x) * 4]
          const alpha = (sheet.data[from + 3] / 255) * a * layer.__opacity
          for (let channel = 0; channel < 4; channel++) {
            const over = channel === 3 ? 1 : sheet.data[from + channel] / 255
            sums[to + channel] = over * alpha + sums[to + channel] * (1 - alpha)
          }
        }
      }
    }
    const data = new Uint8Array(sums.length)
    sums.forEach((sum, at) => (data[at] = Math.round(255 * (at % 4 === 3 ? sum : sum / (sums[at | 3] || 1)))))
    return { width, height, data }
  }

  return listed.map((each) => {
    const level: StoredLevel = each.layerInstances ? each : jsonIn(resolve(dirname(file), each.externalRelPath ?? ''))
    return { level, draw: () => draw(level) }
  })
}

/** The pixels that differ by more than translucent layers' rounding does. */
export function countDiffering(one: RgbaImage, other: RgbaImage, tolerance = 3) {
  if (one.width !== other.width || one.height !== other.height) return Infinity
  const shown = ({ data }: RgbaImage, at: number) => (at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / 255)
  let count = 0
  for (let at = 0; at < one.data.length; at++) {
    if (one.data[at] === other.data[at] && one.data[at | 3] === other.data[at | 3]) continue
    if (Math.abs(shown(one, at) - shown(other, at)) <= tolerance) continue
    count++
    at |= 3
  }
  return count
}
