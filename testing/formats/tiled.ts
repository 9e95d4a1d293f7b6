import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'pathe'
import { stemOf } from '#shared/base/names'
import { createImage, type RgbaImage } from '#shared/imaging/image'
import { compileCollision } from '#shared/map/compile/compile'
import type { GameMap } from '#shared/map/model'
import { importSource } from '#shared/pipeline/import/importSource'
import type { NamedDocument } from '#shared/project/documents'
import { writeNewDocuments } from '../../electron/sources/writeNewDocuments'
import { temporaryFolder } from '../files'
import { host } from '../host'
import { png } from '../images'
import { exportDocuments } from './exports'

const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' }

export const hasRasterizer = spawnSync('tmxrasterizer', ['--version'], { env }).status === 0
if (!hasRasterizer) console.warn("Skipping the comparisons with Tiled's pictures: install its tmxrasterizer.")

export const readPicture = (file: string) => host.decodeImage(readFileSync(file), file)

/** Tiled's own picture of a map. */
export function rasterize(file: string) {
  const folder = temporaryFolder()
  const [detached, picture] = [join(folder, 'detached.tmx'), join(folder, 'picture.png')]
  // The rasterizer of 1.8 does not read templates, so the editor fills them in first.
  const hasTemplates = readFileSync(file).includes(' template=')
  if (hasTemplates)
    execFileSync('tiled', ['--export-map', '--detach-templates', file, detached], { env, stdio: 'pipe' })
  execFileSync('tmxrasterizer', ['--no-smoothing', hasTemplates ? detached : file, picture], { env, stdio: 'pipe' })
  return readPicture(picture)
}

/** How many pixels differ by more than `tolerance` in some channel, with colours weighted by their alpha. */
export function differingPixels(a: RgbaImage, b: RgbaImage, tolerance = 0) {
  if (a.width !== b.width || a.height !== b.height)
    throw new Error(`${a.width}×${a.height} is not ${b.width}×${b.height}`)
  if (Buffer.compare(a.data, b.data) === 0) return 0
  const weighted = ({ data }: RgbaImage, at: number) => (at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / 255)
  let count = 0
  for (let at = 0; at < a.data.length; at++) {
    if (Math.abs(weighted(a, at) - weighted(b, at)) <= tolerance) continue
    count++
    at |= 3
  }
  return count
}

/** An image in which no two pixels are alike, so that any shift or flip shows. */
export function patterned(width: number, height: number) {
  const image = createImage(width, height)
  for (let at = 0; at < width * height; at++) {
    image.data.set([((at % width) * 37) % 256, (Math.floor(at / width) * 53) % 256, (at * 11) % 256, 255], at * 4)
  }
  // Qt tints an image that has no transparency at all in another way.
  image.data[3] = 0
  return png(image)
}

/** A tileset of four by two tiles of 16 px over `rock.png`, with gids 1 to 8. */
export const rockTileset = (inside = '', attributes = '') =>
  `<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="8" columns="4" ${attributes}>
     <image source="rock.png" width="64" height="32"/>${inside}</tileset>`

export function tmx(inside: string, attributes: Record<string, string | number> = {}) {
  const all = {
    version: '1.8',
    orientation: 'orthogonal',
    width: 4,
    height: 3,
    tilewidth: 16,
    tileheight: 16,
    ...attributes,
  }
  const listed = Object.entries(all).map(([name, value]) => `${name}="${value}"`)
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${listed.join(' ')}>${inside}</map>`
}

/** A layer with a digit for each gid, and `.` for none. */
export function tileLayer(name: string, rows: string[], attributes = '', inside = '') {
  const csv = rows.join('').replaceAll('.', '0').split('').join(',')
  return `<layer name="${name}" width="${rows[0].length}" height="${rows.length}" ${attributes}>${inside}
    <data encoding="csv">${csv}</data></layer>`
}

/** The path of a map that has `rock.png` and `others` beside it. */
export function tiledFile(
  content: string | Uint8Array,
  others: Record<string, string | Uint8Array> = {},
  name = 'level.tmx',
) {
  return join(temporaryFolder({ 'rock.png': patterned(64, 32), ...others, [name]: content }), name)
}

export async function openMap(file: string) {
  const { documents, problems } = await importSource(file, host)
  const document = documents[0] as NamedDocument<GameMap>
  const told = Object.fromEntries(problems.map(({ key, values }) => [key, values?.items]))
  return { document, map: document.content, told }
}

/** With its shared tilesets beside it. */
export async function savedAndReopened(document: NamedDocument<GameMap>) {
  const tilesets = document.content.tilesets.flatMap(({ shared, tileset }) =>
    shared && !shared.isMissing ? { name: stemOf(shared.file), file: null, content: tileset } : [],
  )
  const { files } = await writeNewDocuments([{ ...document, file: null }, ...tilesets], temporaryFolder(), host)
  return (await openMap(files[0])).document
}

/** Exports into a folder of its own, and gives the path of the main file. */
export async function exported(document: NamedDocument<GameMap>, format: string) {
  const { files } = await exportDocuments([document], format, host)
  return join(
    temporaryFolder(Object.fromEntries(files.map(({ name, content }) => [name, content]))),
    files.at(-1)!.name,
  )
}

export const collisionRows = (map: GameMap) => compileCollision(map, map.bounds).collision
