import { readFileSync } from 'node:fs'
import { createImage, pixelsOf } from '#shared/imaging/image'
import type { GameMap, Tileset } from '#shared/map/model'
import { parseDocument, serializeDocument } from '#shared/project/documents'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { rock } from '#testing/maps/lettered'
import { expect, type Framefall } from './app'
import { writeFile } from './art'

export const CANVAS = 'Map canvas'

/** The red, green and blue of the tile that a letter names in `flatRock`. */
export const colorOf = (letter: string) => [30 * 'abcdefgh'.indexOf(letter) + 20, 200, 90]

/** The `rock` tileset over an image in which each tile is one colour. */
export function flatRock(folder: string, parts: Partial<Tileset> = {}, letters = 'abcdefgh') {
  const image = createImage(64, 32)
  for (let at = 0; at < 64 * 32; at++)
    image.data.set([...colorOf(letters[((at >> 4) & 3) + 4 * (at >> 10)]), 255], at * 4)
  return rock({ image: { file: writeFile(`${folder}/rock.png`, png(image)), width: 64, height: 32 }, ...parts })
}

/** A saved map open in the window, worked on by its cells. */
export class MapCanvas {
  constructor(
    readonly app: Framefall,
    readonly file: string,
  ) {}

  static async open(launch: (file: string) => Promise<Framefall>, file: string, map: GameMap) {
    const canvas = new MapCanvas(await launch(writeFile(file, serializeDocument(map, file))), file)
    await expect(canvas.app.viewport(CANVAS)).toHaveAttribute('data-camera')
    return canvas
  }

  /** Opens another map in the same window. */
  async alsoOpen(file: string, map: GameMap) {
    await this.app.drop(writeFile(file, serializeDocument(map, file)))
    await expect(this.app.page.locator('nav [aria-current=true]')).toHaveAttribute('title', file)
    return new MapCanvas(this.app, file)
  }

  async saved() {
    await this.app.save()
    return parseDocument('map', readFileSync(this.file, 'utf8'), this.file)
  }

  async camera() {
    return (await this.app.viewOf(CANVAS)).camera
  }

  /** Moves to a cell's middle in a single step, as a fast hand does. */
  async hover(column: number, row: number) {
    const { x, y } = await this.app.pointIn(CANVAS, column * 16 + 8, row * 16 + 8)
    await this.app.page.mouse.move(x, y)
  }

  async drag(cells: number[][], { button = 'left' as 'left' | 'right', holding = [] as string[] } = {}) {
    const { mouse, keyboard } = this.app.page
    for (const key of holding) await keyboard.down(key)
    await this.hover(cells[0][0], cells[0][1])
    await mouse.down({ button })
    for (const [column, row] of cells.slice(1)) await this.hover(column, row)
    await mouse.up({ button })
    for (const key of holding) await keyboard.up(key)
  }

  pick(...cells: number[][]) {
    return this.drag(cells, { button: 'right' })
  }

  /** What is drawn in an area of the world. Art and guides are on a canvas each. */
  async picture(area: { x: number; y: number; width: number; height: number }, which: 'art' | 'guides' = 'art') {
    const canvas = this.app
      .viewport(CANVAS)
      .locator('canvas')
      .nth(Number(which === 'guides'))
    const url = await canvas.evaluate((source: HTMLCanvasElement, { x, y, width, height }) => {
      const camera = JSON.parse(source.closest<HTMLElement>('[data-camera]')!.dataset.camera!)
      const copy = document.createElement('canvas')
      copy.width = Math.max(1, Math.floor(width * camera.zoom))
      copy.height = Math.max(1, Math.floor(height * camera.zoom))
      const [left, top] = [camera.x + x * camera.zoom, camera.y + y * camera.zoom].map(Math.round)
      copy.getContext('2d')!.drawImage(source, -left, -top)
      return copy.toDataURL()
    }, area)
    return host.decodeImage(Buffer.from(url.split(',')[1], 'base64'), 'canvas.png')
  }

  async colorAt(x: number, y: number) {
    return [...(await this.picture({ x, y, width: 0, height: 0 })).data.subarray(0, 3)]
  }

  expectTile(column: number, row: number, letter: string) {
    return expect.poll(() => this.colorAt(column * 16 + 8, row * 16 + 8)).toEqual(colorOf(letter))
  }

  async colorsIn(area: { x: number; y: number; width: number; height: number }, which?: 'art' | 'guides') {
    return new Set(pixelsOf(await this.picture(area, which)))
  }
}
