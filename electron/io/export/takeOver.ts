import { without } from 'es-toolkit'
import { join } from 'pathe'
import { hasExtension } from '#shared/base/extensions'
import { isWithin, relative } from '#shared/base/paths'
import { peekText } from '#shared/base/text/decodeText'
import { exportTypeOf, type Format } from '#shared/convert/format'
import { FORMATS } from '#shared/formats/formats'
import { SIGNATURE } from '#shared/host/host'
import { exportedImages } from '#shared/pipeline/import/exportedImages'
import { namesIn } from '../listFiles'
import { bytesOf } from '../readInput'
import { hashOf, type ManifestEntry, type Manifest } from './manifest'

const EXTENSIONS = ['json', 'tres', 'tscn', 'tmj', 'tmx', 'gif', 'png', 'ts', 'js', 'cs', 'hpp', 'gd']
const GODOT_ADDON = ['addons/framefall', 'addons/framefall/nodes']
const RUNTIME_BANNER = /^(?:\/\/|#) The Framefall .* `framefall export --runtime \w+` writes this file\./

/** The manifest that a folder without one would have. Our files say that they are ours, or are named by one that does. */
export async function takeOver(folder: string): Promise<Manifest> {
  const ours = new Map<string, Buffer>()
  for (const name of candidatesIn(folder)) {
    const bytes = await bytesOf(join(folder, name))
    if (bytes && (exportTypeOf(bytes) || bytes.includes(SIGNATURE) || RUNTIME_BANNER.test(peekText(bytes))))
      ours.set(name, bytes)
  }

  const entries: ManifestEntry[] = []
  for (const file of ours.keys()) {
    const entry = !file.includes('/') && (await entryFor(file, ours, folder))
    if (entry) entries.push(entry)
  }
  // `hero.demo.tscn` goes with `hero.tres`, and is no map.
  const companions = new Set(entries.flatMap(({ file, files }) => without(Object.keys(files), file)))
  const exports = entries.filter(({ file }) => file.endsWith('.json') || !companions.has(file))
  const owned = new Set(exports.flatMap(({ files }) => Object.keys(files)))
  const others = [...ours].flatMap(([file, bytes]) => (owned.has(file) ? [] : { file, hash: hashOf(bytes) }))
  return { exports, others }
}

function candidatesIn(folder: string): string[] {
  const below = (name: string): string[] => namesIn(join(folder, name)).map((file) => `${name}/${file}`)
  return namesIn(folder)
    .flatMap((name) => (name.endsWith('.chunks') ? below(name) : name))
    .concat(GODOT_ADDON.flatMap(below))
    .filter((name) => hasExtension(name, EXTENSIONS) && !/[\\:]/.test(name))
}

/** The export whose main file this is, if it is one. */
async function entryFor(file: string, ours: Map<string, Buffer>, folder: string): Promise<ManifestEntry | undefined> {
  const isOurJson = (name: string): boolean => exportTypeOf(ours.get(name) ?? Buffer.of()) !== undefined
  const fits = (ending: string): boolean => file.endsWith(ending) && (ending === '.json') === isOurJson(file)
  const format = FORMATS.find(({ endings }) => endings?.some(fits))
  const ending = format?.endings?.find(fits)
  if (!format || !ending) return undefined
  const name = file.slice(0, -ending.length)
  // An engine's file goes with our JSON, and shares its images.
  const json = format.exporters?.sprite && ours.get(`${name}.json`)
  const files = [...ours].filter(([other]) => other === file || (json && belongsWith(other, name, format)))

  const assets: ManifestEntry['assets'] = {}
  for (const image of files.flatMap(([other, bytes]) => exportedImages({ path: join(folder, other), bytes }))) {
    const bytes = isWithin(folder, image) && (await bytesOf(image))
    if (bytes) assets[relative(folder, image)] = hashOf(bytes)
  }
  const type = format.exporters?.sprite && (json ? exportTypeOf(json) : 'sprite')
  const kind = type === 'sprite' ? type : type === 'rooms' ? 'world' : 'map'
  const hashes = Object.fromEntries(files.map(([other, bytes]) => [other, hashOf(bytes)]))
  return { name, kind, format: format.name, file, takenOver: true, options: {}, files: hashes, assets }
}

function belongsWith(file: string, name: string, { name: format, companions = [] }: Format): boolean {
  const isCompanion = ['.json', ...companions].some((ending) => file === name + ending)
  return isCompanion || file.startsWith(`${name}.chunks/`) || file.startsWith(`${name}.${format}-`)
}
