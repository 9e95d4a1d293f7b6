// What a rule names that is no longer there.

import { uniq } from 'es-toolkit'
import type { TileKey } from '../cell'
import type { Tileset } from '../model'
import type { CellValue, Rule } from '../ruleModel'
import { tileSource } from '../tiles'

/** As after its image was cut into fewer tiles. */
export function missingTiles(tileset: Tileset, { choices }: Rule): TileKey[] {
  return choices.flat().filter((key) => !tileSource(tileset, key))
}

/** The numbers of values, and the names of groups of values. */
export function undefinedValues(values: CellValue[], { pattern, outside }: Rule): (number | string)[] {
  const named = [
    ...pattern.flatMap(({ value, group }) => value ?? group ?? []),
    ...(typeof outside === 'number' && outside ? [outside] : []),
  ]
  return uniq(named).filter((name) => !values.some(({ number, group }) => name === number || name === group))
}
