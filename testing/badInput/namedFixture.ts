import { readFileSync } from 'node:fs'
import { parseDocument } from '#shared/project/documents'
import { FIXTURES } from '../fixtures'

const folder = `${FIXTURES}/v1`

/** The fixture's sprite and map, with this name wherever a user can type one. */
export function namedFixture(name: string) {
  const stored = (file) => JSON.parse(readFileSync(`${folder}/${file}`, 'utf8'))
  const [sprite, map] = [stored('hero.sprite.json'), stored('cave.map.json')]
  map.tilesets[0] = { id: 'rock', slot: 1, tileset: stored('rock.tileset.json') }
  const opened = (kind, json) => {
    const file = `${folder}/named.${kind}.json`
    return { name, file, content: parseDocument(kind, JSON.stringify(renamed(json, name)), file) }
  }
  // The animation with the notifies, boxes and sockets is to have the bare name.
  sprite.animations.unshift(...sprite.animations.splice(1, 1))
  return { sprite: opened('sprite', sprite), map: opened('map', map) }
}

/** The first of a list has the name, and the others have it with a number, since some must differ. */
function renamed(value, name: string, suffix = '') {
  if (Array.isArray(value)) return value.map((item, index) => renamed(item, name, index === 0 ? '' : ` ${index}`))
  if (typeof value !== 'object' || value === null) return value
  const isProperty = 'value' in value
  const entries = Object.entries(value).map(([key, item]) => {
    if (['sources', 'slices', 'strays'].includes(key)) return [key, item]
    if (key === 'payload') return [key, { [name]: { [name]: name } }]
    if (key === 'name') return [key, name + suffix]
    const isText = [
      'text',
      'fontFamily',
      'customType',
      'animation',
      isProperty ? value.type === 'string' && 'value' : 'type',
    ].includes(key)
    return [key, isText && typeof item === 'string' ? name : renamed(item, name)]
  })
  return Object.fromEntries(entries)
}
