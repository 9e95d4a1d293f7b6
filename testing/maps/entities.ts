import { createObject } from '#shared/map/create'
import { instanceOf, updateInstance } from '#shared/map/instances'

const field = (name, holds, parts = {}) => ({ id: name, name, holds, ...parts })

export const ENTITY_TYPES = {
  kind: 'types',
  enums: [],
  types: [
    { id: 'coin', name: 'coin', color: '#f2d94e', icon: 'coins', fixedSize: true, fields: [] },
    {
      id: 'guard',
      name: 'guard',
      color: '#f0564f',
      size: { width: 24, height: 32 },
      pivot: { x: 0.5, y: 1 },
      fields: [
        field('patrol', { kind: 'path' }, { default: [] }),
        field('post', { kind: 'point' }, { points: 'stay' }),
        field('push', { kind: 'point' }, { points: 'numbers' }),
        field('stops', { kind: 'list', item: { kind: 'struct', type: 'stop' } }),
        field('keeps', { kind: 'reference' }),
      ],
    },
    {
      id: 'stop',
      name: 'stop',
      color: '#4f9dff',
      fields: [field('at', { kind: 'point' }, { formerNames: ['where'] })],
    },
  ],
}

/** A rectangle of one of those types, by default of one 16 px cell. */
export function entity(id, type, box, payload?) {
  const object = createObject({ id, type, width: 16, height: 16, ...box, shape: { kind: 'rectangle' } })
  return updateInstance(object, ENTITY_TYPES, (instance) => ({ ...instance, payload }))
}

export const valuesOf = (object) => instanceOf(object).payload
