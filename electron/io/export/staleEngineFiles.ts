import { readFile } from 'node:fs/promises'
import { warning, type Problem } from '#shared/base/problems'
import { SIGNATURE } from '#shared/host/host'
import type { PlannedOutput } from './writeOutputs'

const ENGINE_ENDINGS = ['.phaser.json', '.pixi.json', '.aseprite.json', '.tres']

/** An earlier export for another engine shares `NAME.json`'s images, and shows the wrong parts once they are repacked. */
export async function staleEngineFiles(outputs: PlannedOutput[]): Promise<Problem[]> {
  const fresh = new Set(outputs.map(({ path }) => path))
  const candidates = outputs
    .filter(({ name, state }) => state === 'changed' && /^[^/]+\.json$/.test(name))
    .flatMap(({ path }) => ENGINE_ENDINGS.map((ending) => path.replace(/\.json$/, ending)))
  const problems: Problem[] = []
  for (const file of candidates.filter((each) => !fresh.has(each))) {
    if ((await readFile(file).catch(() => null))?.includes(SIGNATURE)) problems.push(warning(file, 'export.stale'))
  }
  return problems
}
