import { writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { describe, expect, it } from 'vitest'
import { editJson, jsonIn, namesIn, objectsOf, played, run } from '#testing/cli/imports'
import { filesIn, temporaryFolder } from '#testing/files'
import { patterned } from '#testing/formats/tiled'
import {
  BAT,
  enumOf,
  GAME_TYPES,
  member,
  properties,
  property,
  rockTsx,
  room,
  TILED_GAME,
  tiledProject,
} from '#testing/formats/tiledProject'

describe('a second import', () => {
  async function importedOnce(files = {}) {
    const root = temporaryFolder({ ...TILED_GAME, 'ours/framefall.json': '{ "version": 1 }', ...files })
    await run(root, 'import ./maps/hall.tmx -o ./ours/a')
    return root
  }

  it('shares the tileset and the types of the first, anywhere in the workspace, and changes nothing when repeated', async () => {
    const root = await importedOnce()
    await run(root, 'move ./ours/a/rock.tileset.json ./ours/stones.tileset.json')
    await run(root, 'import ./maps/vault.tmx -o ./ours/b')
    expect(namesIn(root, 'ours/b')).toEqual(['vault.map.json'])
    expect(jsonIn(root, 'ours/b/vault.map.json')).toMatchObject({
      typesFile: '../a/game.types.json',
      tilesets: [{ file: '../stones.tileset.json' }],
    })
    const before = filesIn(join(root, 'ours'))
    await run(root, 'import ./maps/vault.tmx -o ./ours/b')
    expect(filesIn(join(root, 'ours'))).toEqual(before)
  })

  it('keeps the marks that were made or removed, and takes what has changed in Tiled', async () => {
    const root = await importedOnce()
    editJson(root, 'ours/a/rock.tileset.json', ({ tiles }) => {
      delete tiles[0].collision
      tiles.push({ tile: [2, 0], collision: 'oneWay' })
    })
    const worth = properties(property('worth', 'int', 2))
    writeFileSync(
      join(root, 'rock.tsx'),
      rockTsx(`<tile id="0" type="Stone">${worth}</tile><tile id="2" type="Stone"/><tile id="3" type="Stone"/>`),
    )
    await run(root, 'import ./maps/vault.tmx -o ./ours/a')
    const { tiles } = jsonIn(root, 'ours/a/rock.tileset.json')
    expect(tiles.map(({ collision }) => collision)).toEqual([undefined, 'oneWay', 'blocked'])
    expect(tiles[0].properties).toMatchObject([{ name: 'worth', value: 2 }])
    expect((await played(root, 'ours/a/vault.map.json')).collision).toEqual(['....', '-...', '....'])
  })

  it.each([
    ['ground', 'lawn'],
    ['lawn', 'ground'],
  ])('gives %s and then %s the collision that each has by itself', async (...names) => {
    const rows = ['....', '.2..', '3333']
    const root = temporaryFolder({
      ...TILED_GAME,
      'maps/ground.tmx': room(rows, '', 'Collision'),
      'maps/lawn.tmx': room(['1...', ...rows.slice(1)]),
    })
    for (const name of names) await run(root, `import ./maps/${name}.tmx -o ./ours`)
    for (const name of names)
      expect((await played(root, `ours/${name}.map.json`)).collision).toEqual(
        (await played(root, `maps/${name}.tmx`)).collision,
      )
  })

  it('follows an image that Tiled now takes from another folder', async () => {
    const root = await importedOnce({ 'night/rock.png': patterned(64, 32) })
    writeFileSync(join(root, 'rock.tsx'), TILED_GAME['rock.tsx'].replace('rock.png', 'night/rock.png'))
    await run(root, 'import ./maps/vault.tmx -o ./ours/a')
    expect(jsonIn(root, 'ours/a/rock.tileset.json').image.file).toBe('../../night/rock.png')
  })

  it('keeps two tilesets of one name apart', async () => {
    const root = await importedOnce({
      'other/rock.tsx': rockTsx(),
      'other/rock.png': patterned(64, 32),
      'other/maps/cave.tmx': room(['....', '....', '1111']),
    })
    await run(root, 'import ./other/maps/cave.tmx -o ./ours/a')
    expect(jsonIn(root, 'ours/a/cave.map.json').tilesets).toMatchObject([{ file: 'rock 2.tileset.json' }])
  })

  it('follows the project’s types, except where the user has changed, renamed or deleted', async () => {
    const root = await importedOnce()
    editJson(root, 'ours/a/game.types.json', ({ types }) => {
      const bat = types.find(({ name }) => name === 'Bat')
      Object.assign(bat.fields[0], { name: 'hp', formerNames: ['health'], default: 10 })
      bat.fields = bat.fields.filter(({ name }) => name !== 'tags')
    })
    const changed = structuredClone(GAME_TYPES)
    changed[2] = enumOf('Immune', ['fire', 'ice', 'acid', 'poison'], 'int', true)
    const { members } = changed.at(-1)
    Object.assign(members, {
      0: member('health', 'int', 4),
      1: member('mood', 'string', 'angry', 'Mood'),
      3: member('immune', 'int', 8, 'Immune'),
    })
    members.push(member('speed', 'float', 1.5))
    writeFileSync(join(root, 'game.tiled-project'), tiledProject(changed))

    expect(await run(root, 'import ./maps/vault.tmx -o ./ours/a')).toMatch(/stay as they are: Bat\.health\./)
    const { health: _, tags: __, ...rest } = BAT
    expect(objectsOf(await played(root, 'ours/a/hall.map.json'))[0].properties).toEqual({
      ...rest,
      hp: 10,
      mood: 'angry',
      immune: 8,
      speed: 1.5,
    })
  })

  it('adds to the types that the workspace has of its own', async () => {
    const own = {
      format: 'framefall.types-document',
      version: 1,
      types: [
        {
          id: 'a',
          name: 'Bat',
          color: '#112233',
          fields: [{ id: 'b', name: 'health', holds: { kind: 'number' }, default: 9 }],
        },
      ],
      enums: [{ id: 'c', name: 'Mood', values: [{ id: 'd', name: 'sleepy' }] }],
    }
    const root = await importedOnce({ 'ours/project.types.json': JSON.stringify(own) })
    expect(namesIn(root, 'ours/a')).toEqual(['hall.map.json', 'rock.tileset.json'])
    const { types, enums } = jsonIn(root, 'ours/project.types.json')
    expect(types[0]).toMatchObject({ id: 'a', color: '#112233' })
    expect(enums[0].values.map(({ name }) => name)).toEqual(['sleepy', 'calm', 'angry'])
    expect(objectsOf(await played(root, 'ours/a/hall.map.json'))[0].properties).toEqual({ ...BAT, health: 9 })
  })
})
