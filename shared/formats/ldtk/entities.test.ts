import { describe, expect, it } from 'vitest'
import { entity, fieldDef, fields, layer, layerDef, THINGS } from '#testing/formats/ldtk'
import { openLevel } from '#testing/formats/openLdtk'
import { compileObject } from '../../map/compile/compileParts'
import { allObjects } from '../../map/layers'
import { typeProblems, withResolvedValues } from '../../project/instances'

describe('an import', () => {
  it('gives a game its entities’ tags, and the nulls in their arrays', async () => {
    const fieldInstances = fields(['odds', '', [null, 2, null]], ['patrol', '', [null, { cx: 0, cy: 0 }]])
    const fieldDefs = [
      fieldDef('odds', 'Array<Int>'),
      fieldDef('patrol', 'Array<Point>', { editorDisplayMode: 'PointPath' }),
    ]
    const { map, all, notes } = await openLevel(
      {
        layers: [layerDef(THINGS, 'Things', 'Entities')],
        entities: [{ uid: 20, identifier: 'Bat', color: '#FF0000', tags: ['enemy', 'flying'], fieldDefs }],
      },
      [layer(THINGS, { entityInstances: [entity('Bat', 'bat', { fieldInstances })] })],
    )
    const typesAt = () => all('types')[0]
    const resolved = withResolvedValues(map, typesAt)
    const { tags, properties } = compileObject(allObjects(resolved)[0], { x: 0, y: 0 }, { map: resolved })
    expect(tags).toEqual(['enemy', 'flying'])
    expect(properties).toEqual({ odds: [null, 2, null], patrol: [null, { x: 4, y: 4 }] })
    expect(typeProblems(map, 'a', typesAt)).toEqual([])
    expect(Object.keys(notes).filter((key) => key.startsWith('ldtk.'))).toEqual([])
  })

  it('guesses that spikes hurt, and that no other entity collides', async () => {
    const names = ['Spike', 'Wall_Switch', 'Platform', 'Spike_Sensor']
    const { map } = await openLevel(
      {
        layers: [layerDef(THINGS, 'Things', 'Entities')],
        entities: names.map((identifier, uid) => ({ uid, identifier, color: '#FF0000' })),
      },
      [layer(THINGS, { entityInstances: names.map((name) => entity(name, name)) })],
    )
    expect(allObjects(map).map(({ collision }) => collision)).toEqual(['hazard', undefined, undefined, undefined])
  })
})
