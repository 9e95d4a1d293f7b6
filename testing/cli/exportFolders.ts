import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { createImage } from '#shared/imaging/image'
import { createObjectLayer } from '#shared/map/create'
import { serializeDocument } from '#shared/project/documents'
import { temporaryFolder } from '../files'
import { host } from '../host'
import { png } from '../images'
import { mapOf, rock } from '../maps/lettered'
import { framefall } from './run'

/** An opaque picture that is known by its red, and packs differently at each width. */
export function swatch(red: number, width = 16) {
  const image = createImage(width, 16)
  for (let at = 0; at < image.data.length; at += 4) image.data.set([red, 0, 0, 255], at)
  return png(image)
}

export function put(root: string, name: string, content: string | Uint8Array) {
  mkdirSync(dirname(join(root, name)), { recursive: true })
  writeFileSync(join(root, name), content)
}

export const readJson = (root: string, name: string) => JSON.parse(readFileSync(join(root, name), 'utf8'))

export function editJson(root: string, name: string, edit) {
  const json = readJson(root, name)
  edit(json)
  put(root, name, JSON.stringify(json))
}

/** The frames `art/NAME/idle/N.png`, one for each red. */
export function paintSprite(root: string, name: string, reds: number[], width = 16) {
  reds.forEach((red, index) => put(root, `art/${name}/idle/${index}.png`, swatch(red, width + index)))
}

/** `NAME.sprite.json`, made from those frames. */
export async function addSprite(root: string, name: string, reds: number[], folder = '.') {
  paintSprite(root, name, reds)
  await framefall(root, `import ./art/${name} --out ./${folder}`)
}

/** A one-cell map, whose tileset is the image `tiles`. */
export function addMap(root: string, file: string, tiles: string, { objects = [], ...parts } = {}) {
  const map = mapOf(
    ['a'],
    parts,
    rock({ image: { file: join(root, tiles), width: 16, height: 16 }, tileWidth: 16, tileHeight: 16 }),
  )
  const placed = objects.map((object) => ({
    name: '',
    x: 0,
    y: 0,
    width: 0,
    height: 0,
    rotation: 0,
    visible: true,
    shape: { kind: 'point' },
    ...object,
  }))
  const layers = [...map.layers, createObjectLayer({ id: 'things', name: 'things', objects: placed })]
  put(root, file, serializeDocument({ ...map, layers }, join(root, file)))
}

/** The reds that a game would draw from one exported file. Each frame must be all of one. */
export async function redsIn(folder: string, file: string) {
  const text = readFileSync(join(folder, file), 'utf8')
  const reds = []
  for (const [image, { x, y, width, height }] of regionsIn(file, text)) {
    const page = await host.decodeImage(readFileSync(join(folder, image)), image)
    const redAt = (across, down) => (across < page.width ? page.data[(down * page.width + across) * 4] : undefined)
    const corners = new Set([redAt(x, y), redAt(x + width - 1, y + height - 1)])
    reds.push(corners.size === 1 ? [...corners][0] : 'torn')
  }
  return reds
}

function regionsIn(file: string, text: string) {
  if (file.endsWith('.tres')) {
    const pages = Array.from(text.matchAll(/path="(.*?)"/g), ([, path]) => path)
    return Array.from(text.matchAll(/page_(\d+)"\)\nregion = Rect2\((.*?)\)/g), ([, page, rect]) => {
      const [x, y, width, height] = rect.split(',').map(Number)
      return [pages[page], { x, y, width, height }]
    })
  }
  const { pages, images, textures, tilesets } = JSON.parse(text)
  if (images) return images.map((image) => [pages[image.page].image, image])
  if (textures) {
    const frames = textures.flatMap(({ image, frames }) => frames.map((each) => ({ image, ...each })))
    return frames
      .sort((a, b) => a.frame.w - b.frame.w)
      .map(({ image, frame: { x, y, w, h } }) => [image, { x, y, width: w, height: h }])
  }
  const [{ image, columns }] = tilesets
  return [[image, { x: 0, y: 0, width: 16 * columns, height: 16 }]]
}

/** A workspace, and its export folder `out`. */
export function game(files = {}) {
  const root = temporaryFolder({ 'framefall.json': '{}', ...files })
  const out = join(root, 'out')
  const run = async (line: string) =>
    framefall(root, `export ${line} --out ./out --json`).then(({ status, json }) => ({ status, ...json }))
  return { root, out, run, names: () => readdirSync(out).sort(), reds: (file) => redsIn(out, file) }
}

export const MANIFEST = 'framefall.manifest.json'
