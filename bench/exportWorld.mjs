import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { measureExport } from './measure.mjs'

export function exportWorld(world, out) {
  return measureExport(join(world, 'world.tmj'), out, '--format', 'tmj')
}

/** Every layer has the tiles that it came with. */
export function checkWorldExport(world, out) {
  const layersIn = (folder) => JSON.parse(readFileSync(join(folder, 'world.tmj'), 'utf8')).layers
  const written = layersIn(out)
  for (const { name, data } of layersIn(world)) {
    const gids = written.find((layer) => layer.name === name).data
    assert.ok(
      gids.length === data.length && gids.every((gid, index) => gid === data[index]),
      `${name} differs in ${out}`,
    )
  }
}
