import { groupBy, namesOf } from '../base/collections'
import { failure, warning, type Problem } from '../base/problems'
import { distinctCells } from '../map/bulkCells'
import { forEachCell } from '../map/cellGrid'
import type { GameMap, Tileset } from '../map/model'
import { ruleLayersOf, ruleSetOf, sourceOf, tilesetOfLayer } from '../map/ruleLayers'
import type { CellValue, RuleLayer, RuleSet } from '../map/ruleModel'
import { missingTiles, undefinedValues } from '../map/rules/faults'
import { namedRules } from '../map/rules/matcher'

/** Of a map's rule layers, and of the rules in its tilesets. A shared tileset's are reported under its own file. */
export function checkRuleLayers(map: GameMap, file: string): Problem[] {
  return [
    ...ruleLayersOf(map).flatMap((layer) => layerProblems(map, layer, file)),
    ...map.tilesets.flatMap(({ tileset, shared }) => checkRuleSets(tileset, shared?.file ?? file)),
  ]
}

export function checkRuleSets(tileset: Tileset, file: string): Problem[] {
  return (tileset.ruleSets ?? []).flatMap((set) => [
    ...sharedNumbers(set, file),
    ...(set.values.length > 0 ? patternProblems(set, set.values, file) : []),
    ...namedRules(set)
      .filter(({ rule }) => missingTiles(tileset, rule).length > 0)
      .map(({ name }) => warning(file, 'rules.checkMissingTile', { set: set.name, rule: name })),
  ])
}

function layerProblems(map: GameMap, layer: RuleLayer, file: string): Problem[] {
  const [set, source, { name }] = [ruleSetOf(map, layer), sourceOf(map, layer), layer]
  // A missing file has been reported already.
  if ([layer, source].some((each) => tilesetOfLayer(map, each)?.shared?.isMissing)) return []
  if (layer.ruleSet !== undefined && !set) return [failure(file, 'rules.checkNoSet', { name })]
  if (layer.source === undefined) return cellProblems(layer, set?.values ?? [], file)
  if (source === layer) return [failure(file, 'rules.checkNoSource', { name })]
  if (source.source !== undefined) return [failure(file, 'rules.checkSourceReads', { name, source: source.name })]
  const values = ruleSetOf(map, source)?.values
  return set && values ? patternProblems(set, values, file) : []
}

function cellProblems({ name, values: cells }: RuleLayer, values: CellValue[], file: string): Problem[] {
  const unknown = [...distinctCells(cells)].filter((cell) => cell && !values.some(({ number }) => number === cell))
  return unknown.map((number) => {
    let [count, x, y] = [0, 0, 0]
    forEachCell(cells, (cell, column, row) => {
      if (cell === number && count++ === 0) [x, y] = [column, row]
    })
    return failure(file, 'rules.checkCells', { name, number, count, x, y })
  })
}

function patternProblems(set: RuleSet, values: CellValue[], file: string): Problem[] {
  const found = namedRules(set).flatMap(({ rule, name }) =>
    undefinedValues(values, rule).map((value) => ({ value, name })),
  )
  return Array.from(
    groupBy(found, ({ value }) => value),
    ([value, rules]) =>
      warning(file, 'rules.checkPattern', { set: set.name, value, count: rules.length, rule: rules[0].name }),
  )
}

function sharedNumbers({ name, values }: RuleSet, file: string): Problem[] {
  return [...groupBy(values, ({ number }) => number)]
    .filter(([, holders]) => holders.length > 1)
    .map(([number, holders]) =>
      failure(file, 'rules.checkNumber', { set: name, number, names: namesOf(holders).join(', ') }),
    )
}
