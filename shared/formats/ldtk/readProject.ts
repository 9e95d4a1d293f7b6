import { sumBy } from 'es-toolkit'
import { basename, dirname, join } from 'pathe'
import { hasExtension } from '../../base/extensions'
import { checkLimit } from '../../base/limits'
import { compareCodes, foldName, stemOf } from '../../base/names'
import { InputError, unlessFailed } from '../../base/problems'
import { decodeText } from '../../base/text/decodeText'
import { checkShape, isRecord, parseJson } from '../../base/text/parseJson'
import { locate } from '../../convert/maps/reading'
import type { Host, SourceFile } from '../../host/host'
import { levelSchema, projectSchema, type LdtkLevel, type LdtkProject, type LdtkWorld } from './schema'

/** A project with its levels, wherever they are stored. */
export interface LoadedProject extends LdtkProject {
  file: string
  /** It has just one of its levels, whose file was opened by itself. */
  isOneLevel?: true
  /** At least one. */
  worlds: LdtkWorld[]
}

/** Given a level's own file, its project has only that level. */
export async function readProject(source: SourceFile, host: Host): Promise<LoadedProject> {
  const json = jsonIn(source)
  if (isLevel(json)) {
    const level = checkShape(levelSchema, json, source.path)
    const project = await findOwner(source.path, level, host)
    const worlds = project.worlds.slice(0, 1).map((world) => ({ ...world, levels: [level] }))
    return refusingHuge({ ...project, worlds, isOneLevel: true })
  }
  const project = toProject(json, source.path)
  checkLimit('importedRooms', levelsOf(project).length, source.path)
  for (const { levels } of project.worlds) {
    for (const [index, level] of levels.entries()) {
      host.progress(index, levels.length)
      if (!level.layerInstances) levels[index] = await readLevel(level, project.file, host)
    }
  }
  return refusingHuge(project)
}

function refusingHuge(project: LoadedProject): LoadedProject {
  const valueGrids = new Map(
    project.defs.layers.flatMap(({ uid, type, gridSize }) => (type === 'IntGrid' ? [[uid, gridSize]] : [])),
  )
  const unlistedIn = ({ pxWid, pxHei, layerInstances = [] }: LdtkLevel): number =>
    sumBy(layerInstances, ({ layerDefUid, intGridCsv, pxOffsetX, pxOffsetY }) => {
      // A list that does not fill this area is refused when it is read.
      const listed = intGridCsv ? (pxWid - pxOffsetX) * (pxHei - pxOffsetY) : 0
      return Math.max(0, pxWid * pxHei - listed) / (valueGrids.get(layerDefUid) ?? Infinity) ** 2
    })
  checkLimit('unlistedCells', sumBy(levelsOf(project), unlistedIn), project.file)
  return project
}

/** The file itself, or for a level's file that of its project, with the level's name. */
export async function projectOf(source: SourceFile, host: Host): Promise<{ file: string; level?: string }> {
  const json = jsonIn(source)
  if (!isLevel(json)) return { file: toProject(json, source.path).file }
  const level = checkShape(levelSchema, json, source.path)
  return { file: (await findOwner(source.path, level, host)).file, level: level.identifier }
}

export function levelsOf({ worlds }: LoadedProject): LdtkLevel[] {
  return worlds.flatMap(({ levels }) => levels)
}

function jsonIn({ path, bytes }: SourceFile): unknown {
  return parseJson(decodeText(bytes, path), path)
}

function isLevel(json: unknown): boolean {
  return isRecord(json) && 'layerInstances' in json
}

function toProject(json: unknown, file: string): LoadedProject {
  if (!isRecord(json) || !('defs' in json || 'jsonVersion' in json)) throw new InputError(file, 'ldtk.notLdtk')
  const project = checkShape(projectSchema, json, file)
  const worlds = project.worlds.length > 0 ? project.worlds : [{ ...project, identifier: stemOf(file) }]
  return { ...project, file, worlds }
}

async function readLevel(listed: LdtkLevel, file: string, host: Host): Promise<LdtkLevel> {
  if (!listed.externalRelPath) throw new InputError(file, 'ldtk.noLayers', { level: listed.identifier })
  const path = await locate(listed.externalRelPath, { file, host })
  if ((await host.kindOf(path)) !== 'file') throw new InputError(file, 'ldtk.missingLevel', { path })
  const level = checkShape(levelSchema, jsonIn({ path, bytes: await host.read(path) }), path)
  if (!level.layerInstances) throw new InputError(path, 'ldtk.noLayers', { level: level.identifier })
  return level
}

/** LDtk puts the levels of `NAME.ldtk` in the folder `NAME`. Failing that, any project near them that lists the level. */
async function findOwner(file: string, level: LdtkLevel, host: Host): Promise<LoadedProject> {
  const folder = dirname(file)
  const near = [dirname(folder), folder].flatMap((each) => host.namesIn(each).map((name) => join(each, name)))
  const read = async (path: string): Promise<LoadedProject> =>
    toProject(jsonIn({ path, bytes: await host.read(path) }), path)
  const lists = (project: LoadedProject): boolean =>
    levelsOf(project).some(({ uid, iid }) => uid === level.uid && iid === level.iid)

  const projects = near.filter((path) => hasExtension(path, ['ldtk'])).sort(compareCodes)
  const isNamesake = (path: string): boolean => foldName(stemOf(path)) === foldName(basename(folder))
  const namesake = projects.find(isNamesake) ?? near.find((path) => hasExtension(path, ['json']) && isNamesake(path))
  if (namesake !== undefined) return read(namesake)
  for (const path of projects) {
    const project = await unlessFailed(read(path))
    if (project && lists(project)) return project
  }
  throw new InputError(file, 'ldtk.noProject', { path: `${folder}.ldtk` })
}
