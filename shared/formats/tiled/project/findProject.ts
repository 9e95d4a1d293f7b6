import { dirname, join } from 'pathe'
import { compareNaturally } from '../../../base/names'
import { holdsEverything, isWithin, resolve } from '../../../base/paths'
import { toProblem, warning, type Problem } from '../../../base/problems'
import { locate } from '../../../convert/maps/reading'
import type { Host, SourceFile } from '../../../host/host'
import type { DefinedType } from '../import/Classes'
import { parseProject, parseTypes, type ProjectFile } from '../read/projectFiles'
import { isProjectFile, isTypesFile } from '../read/recognise'

/** What a `.tiled-project`, or a file of object types, says. */
export interface TiledProject {
  file: string
  folders: string[]
  types: DefinedType[]
  rulesFile?: string
  /** The names of its own properties. */
  properties: string[]
  /** With the files that were found for it, but could not be read. */
  problems: Problem[]
}

/** The nearest project above a file, the one that lists its folder first; or else the nearest object types. */
export async function findProject(file: string, host: Host): Promise<TiledProject> {
  const [above, problems] = [filesAbove(file, host), [] as Problem[]]
  const projects: TiledProject[] = []
  for (const path of above.filter(isProjectFile)) {
    const read = async (): Promise<TiledProject> => readProject({ path, bytes: await host.read(path) }, host, file)
    projects.push(...(await orWarn(read, path, problems)))
  }
  const project = projects.find(({ folders }) => folders.some((folder) => isWithin(folder, file))) ?? projects[0]
  if (project) return { ...project, problems: [...problems, ...project.problems] }
  const nearest = typesFilesAmong(above)
  return { ...typesAlone(nearest[0] ?? file, await readTypes(nearest, host, problems)), problems }
}

/** `from` is the file that it is read for. */
export async function readProject(source: SourceFile, host: Host, from = source.path): Promise<TiledProject> {
  const [file, parsed, problems] = [source.path, parseProject(source), [] as Problem[]]
  const { folders, automappingRulesFile, properties } = parsed
  return {
    file,
    folders: (folders.length > 0 ? folders : ['.']).map((folder) => resolve(dirname(file), folder)),
    types: await typesOf(parsed, file, from, host, problems),
    rulesFile: automappingRulesFile ? resolve(dirname(file), automappingRulesFile) : undefined,
    properties: properties.map(({ name }) => name),
    problems,
  }
}

export function typesAlone(file: string, types: DefinedType[]): TiledProject {
  return { file, folders: [], types, properties: [], problems: [] }
}

/**
 * The object types that a project names replace its classes, as in Tiled. Those that only lie there are what an older
 * Tiled was pointed at, so they count where the project says nothing.
 */
async function typesOf(
  { propertyTypes, objectTypesFile }: ProjectFile,
  file: string,
  from: string,
  host: Host,
  problems: Problem[],
): Promise<DefinedType[]> {
  const own = propertyTypes.map((type) => ({ ...type, file }))
  if (objectTypesFile) {
    const named = await readTypes([await locate(objectTypesFile, { file, host })], host, problems)
    const isReplaced = ({ name, useAs }: DefinedType): boolean =>
      useAs.some((use) => use === 'object' || use === 'tile') && named.some((each) => each.name === name)
    return [...own.filter((type) => !isReplaced(type)), ...named]
  }
  const loose = typesFilesAmong(filesAbove(from, host).filter((path) => isWithin(dirname(file), path)))
  const others = await readTypes(loose, host, problems)
  return [...own, ...others.filter(({ name }) => !own.some((each) => each.name === name))]
}

async function readTypes(files: string[], host: Host, problems: Problem[]): Promise<DefinedType[]> {
  const types = new Map<string, DefinedType>()
  for (const file of files) {
    const read = await orWarn(async () => parseTypes({ path: file, bytes: await host.read(file) }), file, problems)
    for (const type of read.flat()) types.set(type.name, { ...type, file })
  }
  return [...types.values()]
}

/** Those of the nearest folder that has any. */
function typesFilesAmong(above: string[]): string[] {
  const files = above.filter(isTypesFile)
  return files.filter((file) => dirname(file) === dirname(files[0] ?? ''))
}

/** Nearest first, as far as the top of its repository or a home folder. */
function filesAbove(path: string, host: Host): string[] {
  const folder = dirname(path)
  const names = host.namesIn(folder)
  const wanted = names.filter((name) => isProjectFile(name) || isTypesFile(name)).sort(compareNaturally)
  const isTop = names.includes('.git') || holdsEverything(folder) || holdsEverything(dirname(folder))
  return [...wanted.map((name) => join(folder, name)), ...(isTop ? [] : filesAbove(folder, host))]
}

/** Tiled opens a map without its project too. */
async function orWarn<Result>(read: () => Promise<Result>, file: string, problems: Problem[]): Promise<Result[]> {
  try {
    return [await read()]
  } catch (error) {
    problems.push({ ...toProblem(error, file), severity: 'warning' }, warning(file, 'tiledProject.typesUnread'))
    return []
  }
}
