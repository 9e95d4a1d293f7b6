import { readdirSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { countDiffering, storedLevels } from '#testing/formats/ldtkPicture'
import { host } from '#testing/host'
import { groupBy } from '../../base/collections'
import { columnOf, FLIP_X, FLIP_Y, keyOf, rowOf } from '../../map/cell'
import { allLayers } from '../../map/layers'
import { ruleSetOf } from '../../map/ruleLayers'
import { rulesOf } from '../../map/rules/matcher'
import { RuleTiles } from '../../map/rules/RuleTiles'
import { importSource } from '../../pipeline/import/importSource'
import { parseDocument, serializeDocument } from '../../project/documents'
import { withoutParts } from '../../project/openDocument'
import { renderMap } from '../png/renderMap'

const samples = hasCorpus ? readdirSync(corpusPath('ldtk')).filter((name) => name.endsWith('.ldtk')) : []

describe.skipIf(!hasCorpus)("LDtk's own samples", () => {
  it.each(samples)('%s', async (sample) => {
    const file = corpusPath('ldtk', sample)
    const { documents } = await importSource(file, host)
    for (const { content } of documents) {
      const saved = corpusPath('saved.json')
      expect(parseDocument(content.kind, serializeDocument(content, saved), saved)).toEqual(withoutParts(content))
    }

    for (const { level, draw } of storedLevels(file)) {
      const map = documents.find(({ name }) => name === level.identifier)?.content
      if (map?.kind !== 'map') throw new Error(`no map for ${level.identifier}`)
      expect(countDiffering(await renderMap(map, file, host), await draw())).toBe(0)

      for (const layer of allLayers(map)) {
        const stored = level.layerInstances.find(({ __identifier }) => __identifier === layer.name)
        const ruleSet = layer.kind === 'rules' && ruleSetOf(map, layer)
        if (!ruleSet || !stored) continue
        const side = map.tilesets.find(({ id }) => id === layer.tileset)?.tileset.tileWidth ?? 0
        const unpinned = new RuleTiles(map, { ...layer, pins: undefined })
        const ours = unpinned.within(unpinned.area).map(({ x, y, cell, opacity, rule, column, row }) => ({
          px: [x, y],
          src: [columnOf(keyOf(cell)) * side, rowOf(keyOf(cell)) * side],
          f: (cell & FLIP_X ? 1 : 0) + (cell & FLIP_Y ? 2 : 0),
          a: opacity,
          d: [rule?.seed, row * stored.__cWid + column],
        }))
        const theirs = stored.autoLayerTiles.map(({ px, src, f, a = 1, d }) => ({ px, src, f, a, d }))

        // Where a rule with noise draws, for either, it may also hide other rules.
        const noisy = new Set(rulesOf(ruleSet).flatMap(({ noise, seed }) => (noise ? seed : [])))
        const byNoise = new Set(
          [...ours, ...theirs].flatMap(({ d: [rule = 0, cell] }) => (noisy.has(rule) ? cell : [])),
        )
        const isSure = ({ d }: { d: unknown[] }) => !byNoise.has(Number(d[1]))
        expect(ours.filter(isSure)).toEqual(theirs.filter(isSure))

        const [ourCells, theirCells] = [ours, theirs].map((tiles) => groupBy(tiles, ({ d }) => d[1]))
        const differing = [...byNoise].filter(
          (cell) => JSON.stringify(ourCells.get(cell)) !== JSON.stringify(theirCells.get(cell)),
        )
        expect(new Set(layer.pins?.map(({ x, y }) => y * stored.__cWid + x))).toEqual(new Set(differing))
      }
    }
  })
})
