import { InputError } from '../../../base/problems'
import type { Reading } from '../../../convert/maps/reading'
import { parseTiled, type TiledFile } from '../read/parseTiled'

/** Reads an external tileset or a template. */
export async function readNamed(path: string, kind: TiledFile['kind'], { file, host }: Reading): Promise<unknown> {
  if ((await host.kindOf(path)) !== 'file') throw new InputError(file, 'tiled.missingFile', { path })
  const named = parseTiled({ path, bytes: await host.read(path) })
  if (named.kind !== kind) throw new InputError(file, 'tiled.wrongFile', { path })
  return named.json
}
