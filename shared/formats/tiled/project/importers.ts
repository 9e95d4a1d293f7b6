import { partition, uniq } from 'es-toolkit'
import { dirname } from 'pathe'
import { hasExtension, TILED_EXTENSIONS } from '../../../base/extensions'
import { foldName, stemOf } from '../../../base/names'
import { holdsEverything, relative } from '../../../base/paths'
import { InputError, unlessFailed } from '../../../base/problems'
import { peekText } from '../../../base/text/decodeText'
import type { Imported, Importer } from '../../../convert/format'
import { SIGNATURE, type Host, type SourceFile } from '../../../host/host'
import { looksLikeTiled } from '../read/parseTiled'
import { parseTypes } from '../read/projectFiles'
import { looksLikeTypes, projectKindOf } from '../read/recognise'
import { looksLikeRules } from './automapping'
import { findProject, readProject, typesAlone } from './findProject'
import { ProjectImport } from './ProjectImport'
import { readWorld, type TiledWorld } from './worlds'

/** A project, a world, a map or a tileset, each with the types of its project. */
export const TILED_IMPORTERS: Importer[] = [
  { accepts: (file) => projectKindOf(file) === 'project', import: importProject },
  { accepts: (file) => projectKindOf(file) === 'world', import: importWorld },
  { accepts: looksLikeTypes, import: importTypes },
  { accepts: looksLikeRules, import: ({ path }) => Promise.reject(new InputError(path, 'tiledProject.rulesAlone')) },
  { accepts: looksLikeTiled, import: importOne },
]

async function importOne(source: SourceFile, host: Host): Promise<Imported> {
  const imported = new ProjectImport(source.path, await findProject(source.path, host), host)
  await imported.add(source)
  return imported.finish()
}

async function importTypes(source: SourceFile, host: Host): Promise<Imported> {
  const file = source.path
  const types = parseTypes(source).map((type) => ({ ...type, file }))
  return refuseEmpty(await new ProjectImport(file, typesAlone(file, types), host).finish(), file)
}

async function importWorld(source: SourceFile, host: Host): Promise<Imported> {
  const imported = new ProjectImport(source.path, await findProject(source.path, host), host)
  const world = await readWorld(source, imported.reading)
  await imported.addEach(world.maps.map(({ file }) => file))
  const { documents, problems } = await imported.finish([world])
  return refuseEmpty({ documents: imported.hasMaps ? documents : [], problems }, source.path)
}

async function importProject(source: SourceFile, host: Host): Promise<Imported> {
  const project = await readProject(source, host)
  const imported = new ProjectImport(source.path, project, host)
  const { notes } = imported.reading
  for (const name of project.properties) notes.add('tiledProject.ownProperties', name)

  const files: string[] = []
  for (const folder of project.folders) {
    if (holdsEverything(folder) || (await host.kindOf(folder)) !== 'folder')
      notes.add('tiledProject.lostFolders', folder)
    else files.push(...(await host.listFiles(folder)))
  }
  const worlds: TiledWorld[] = []
  for (const path of uniq(files).filter((file) => hasExtension(file, ['world']))) {
    const world = await notes.unlessBad(host.read(path).then((bytes) => readWorld({ path, bytes }, imported.reading)))
    if (world) worlds.push(world)
  }
  const placed = worlds.flatMap(({ maps }) => maps.map(({ file }) => file))
  const found = await tiledFilesAmong(uniq(files), host)
  // Tiled exports a map or a tileset to JSON under its own name.
  const originals = new Set(found.filter((file) => hasExtension(file, ['tmx', 'tsx'])).map(nameKeyOf))
  const isCopy = (file: string): boolean =>
    !hasExtension(file, ['tmx', 'tsx']) && originals.has(nameKeyOf(file)) && !placed.includes(file)
  const [copies, wanted] = partition(found, isCopy)
  for (const file of copies) notes.add('tiledProject.copies', relative(dirname(source.path), file))
  const [tilesets, maps] = partition(wanted, (file) => hasExtension(file, ['tsx', 'tsj']))
  await imported.addEach(uniq([...placed, ...maps, ...tilesets]))
  return refuseEmpty(await imported.finish(worlds), source.path)
}

const nameKeyOf = (file: string): string => `${hasExtension(file, ['tsx', 'tsj'])} ${foldName(stemOf(file))}`

/** Maps and tilesets, without our own exports. */
async function tiledFilesAmong(files: string[], host: Host): Promise<string[]> {
  const found: string[] = []
  for (const path of files.filter((file) => hasExtension(file, [...TILED_EXTENSIONS, 'json', 'xml']))) {
    const bytes = await unlessFailed(host.read(path))
    const isTiled = bytes ? looksLikeTiled({ path, bytes }) && !peekText(bytes).includes(SIGNATURE) : false
    if (isTiled) found.push(path)
  }
  return found
}

/** The reason why a file could not be read says more than that nothing was. */
function refuseEmpty(imported: Imported, file: string): Imported {
  if (imported.documents.length > 0) return imported
  const cause = imported.problems.find((problem) => problem.file !== file)
  throw cause ? InputError.from(cause) : new InputError(file, 'tiledProject.empty')
}
