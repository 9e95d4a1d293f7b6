import { expect, it } from 'vitest'
import { grid, group, layer, layerDef, MOSS, PROPS, ROCK, rule, values, WALLS, wallsDef } from '#testing/formats/ldtk'
import { openLevel } from '#testing/formats/openLdtk'
import { ruleLayersOf } from '../ruleLayers'
import { valuesHiddenInPlay } from './looks'

const properties = layerDef(PROPS, 'Properties', 'IntGrid', { intGridValues: values('oil', 'stopFire') })
const intGridValues = values('rock', 'ladder', 'water')
const reader = layerDef(MOSS, 'Art', 'AutoLayer', {
  tilesetDefUid: ROCK,
  autoSourceLayerDefUid: WALLS,
  autoRuleGroups: [group([rule(100, 1)])],
})
const [drawn, bare] = [wallsDef(undefined, { intGridValues }), wallsDef([], { intGridValues })]
const drawnPipes = wallsDef(undefined, { uid: 9, identifier: 'Pipes' })

it.each([
  ['hides what has art or does not collide', [properties, drawn], { Properties: [1, 2], Collisions: [1, 3] }],
  ['counts the art that another layer draws', [reader, bare], { Collisions: [1, 3] }],
  ['shows a block-out beside art', [properties, drawnPipes, bare], { Properties: [1, 2], Collisions: [] }],
  ['shows all of a map that has no art', [properties, bare], { Properties: [], Collisions: [] }],
])('play %s', async (_, layers, hidden) => {
  const { map } = await openLevel(
    { layers },
    layers.map(({ uid }) => layer(uid, grid('1...', '....'))),
  )
  const byName = ruleLayersOf(map).map((each) => [each.name, valuesHiddenInPlay(map, each)])
  expect(Object.fromEntries(byName)).toMatchObject(hidden)
})
