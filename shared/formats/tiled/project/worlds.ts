import { uniqBy } from 'es-toolkit'
import { dirname, join } from 'pathe'
import type { Point } from '../../../base/geometry'
import { checkLimit, limitError, LIMITS } from '../../../base/limits'
import { compareNaturally } from '../../../base/names'
import { locate, type Reading } from '../../../convert/maps/reading'
import type { SourceFile } from '../../../host/host'
import { WORLD_REACH, type World } from '../../../world/model'
import { parseWorld, type WorldFile } from '../read/projectFiles'

/** A `.world`, with Tiled's files for its maps. */
export interface TiledWorld extends Pick<World, 'grid'> {
  file: string
  maps: PlacedMap[]
}

type PlacedMap = Point & { file: string }

export async function readWorld(source: SourceFile, { host, notes }: Reading): Promise<TiledWorld> {
  const file = source.path
  const { maps, patterns, gridWidth: width, gridHeight: height, properties } = parseWorld(source)
  checkLimit('importedRooms', maps.length, file)
  const placed: PlacedMap[] = []
  for (const { fileName, x, y } of maps) placed.push({ file: await locate(fileName, { file, host }), x, y })
  const beside = patterns.length > 0 ? host.namesIn(dirname(file)).sort(compareNaturally) : []
  const match = (): PlacedMap[] =>
    patterns.flatMap((pattern) => {
      const found = matching(pattern, beside, dirname(file))
      if (found.length === 0) notes.add('tiledProject.idlePatterns', pattern.regexp)
      return found
    })
  const matched = patterns.length > 0 ? host.withinTime(1000 * LIMITS.patternSeconds, match) : []
  if (!matched) throw limitError('patternSeconds', file)
  const rooms = uniqBy([...placed, ...matched], (each) => each.file)
  checkLimit('importedRooms', rooms.length, file)
  for (const { name } of properties) notes.add('tiledProject.ownProperties', name)
  return {
    file,
    maps: rooms,
    ...(width > 0 && height > 0 && { grid: { width, height } }),
  }
}

/** A pattern captures a map's column and row from its name. */
function matching(pattern: WorldFile['patterns'][number], names: string[], folder: string): PlacedMap[] {
  const expression = compiled(pattern.regexp)
  return names.flatMap((name) => {
    const captured = expression?.exec(name)?.slice(1)
    if (captured?.length !== 2) return []
    const [column = 0, row = 0] = captured.map((text) => (/^[+-]?\d+$/.test(text) ? Number(text) : 0))
    const [x, y] = [column * pattern.multiplierX + pattern.offsetX, row * pattern.multiplierY + pattern.offsetY]
    return Math.max(Math.abs(x), Math.abs(y)) > WORLD_REACH ? [] : { file: join(folder, name), x, y }
  })
}

/** Tiled's expressions are Perl's, which may begin with `(?i)` and name a group with `?P<`. */
function compiled(regexp: string): RegExp | undefined {
  try {
    return new RegExp(regexp.replace(/^\(\?i\)/, '').replaceAll('(?P<', '(?<'), regexp.startsWith('(?i)') ? 'i' : '')
  } catch {
    return undefined
  }
}
