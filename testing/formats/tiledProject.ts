// A small game as Tiled keeps it: a project, a world of two maps, and the tileset that they share.

import { patterned, tileLayer, tmx } from './tiled'

export const member = (name: string, type: string, value: unknown, propertyType?: string) => ({
  name,
  type,
  value,
  propertyType,
})

export const classOf = (name: string, members: object[], useAs = ['property', 'object', 'tile']) => ({
  type: 'class',
  name,
  color: '#ffff8800',
  useAs,
  members,
})

export const enumOf = (name: string, values: string[], storageType = 'string', valuesAsFlags = false) => ({
  type: 'enum',
  name,
  values,
  storageType,
  valuesAsFlags,
})

export const tiledProject = (propertyTypes: object[], rest: object = {}) =>
  JSON.stringify({ folders: ['.'], propertyTypes, ...rest }, null, 1)

export const property = (name: string, type: string, value: string | number, custom?: string) =>
  `<property name="${name}" type="${type}" ${custom ? `propertytype="${custom}"` : ''} value="${value}"/>`

export const properties = (...inside: string[]) => `<properties>${inside.join('')}</properties>`

export const rockTsx = (inside = '') =>
  `<tileset name="rock" tilewidth="16" tileheight="16" tilecount="8" columns="4">
     <image source="rock.png" width="64" height="32"/>${inside}</tileset>`

export const room = (rows: string[], objects = '', layer = 'one') =>
  tmx(
    `<tileset firstgid="1" source="../rock.tsx"/>${tileLayer(layer, rows)}<objectgroup name="things">${objects}</objectgroup>`,
  )

export const GAME_TYPES = [
  enumOf('Mood', ['calm', 'angry']),
  enumOf('Facing', ['left', 'right', 'up'], 'int'),
  enumOf('Immune', ['fire', 'ice', 'acid'], 'int', true),
  enumOf('Tags', ['small', 'flying'], 'string', true),
  classOf('Stone', [member('solid', 'bool', true)], ['tile']),
  classOf('Loot', [member('gold', 'int', 1), member('tint', 'color', '#80ff0000')], ['property']),
  classOf('Bat', [
    member('health', 'int', 3),
    member('mood', 'string', 'calm', 'Mood'),
    member('facing', 'int', 1, 'Facing'),
    member('immune', 'int', 5, 'Immune'),
    member('tags', 'string', 'small,flying', 'Tags'),
    member('loot', 'class', { gold: 7 }, 'Loot'),
    member('turns', 'list', [{ type: 'int', propertyType: 'Facing', value: 2 }]),
  ]),
]

/** What a game gets of a `Bat` that has no values of its own. */
export const BAT = {
  health: 3,
  mood: 'calm',
  facing: 1,
  immune: 5,
  tags: 'small,flying',
  loot: { gold: 7, tint: '#ff000080' },
  turns: [2],
}

export const TILED_GAME = {
  'game.tiled-project': tiledProject(GAME_TYPES),
  'rock.png': patterned(64, 32),
  'rock.tsx': rockTsx('<tile id="0" type="Stone"/>'),
  'maps/hall.tmx': room(['....', '..2.', '1111'], '<object id="1" type="Bat" x="8" y="8" width="16" height="16"/>'),
  'maps/vault.tmx': room(
    ['....', '3...', '11.1'],
    `<object id="1" name="player" x="24" y="32"><point/></object>
     <object id="2" type="Bat" x="40" y="8">${properties(property('immune', 'int', 2, 'Immune'))}<point/></object>`,
  ),
  'maps/castle.world': JSON.stringify(
    {
      maps: [
        { fileName: 'hall.tmx', x: 0, y: 0, width: 64, height: 48 },
        { fileName: 'vault.tmx', x: 64, y: -16, width: 64, height: 48 },
      ],
      onlyShowAdjacentMaps: false,
      type: 'world',
    },
    null,
    1,
  ),
}

export const OBJECT_TYPES = `<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="Bat" color="#5500ff">
  <property name="health" type="int" default="4"/>
  <property name="awake" type="bool" default="true"/>
  <property name="cry" type="string"/>
 </objecttype>
</objecttypes>`
