import { readFileSync } from 'node:fs'
import { join } from 'pathe'
import { describe, expect, it } from 'vitest'
import { framefall } from '#testing/cli/run'
import { exportedIn, filesIn, temporaryFolder } from '#testing/files'
import { castle, ROCK_IMAGE } from '#testing/formats/ldtk'
import { zipOf } from '#testing/formats/zip'

const FILES = { ...castle(), 'rock.png': ROCK_IMAGE }
const jsonIn = (root: string, file: string) => JSON.parse(readFileSync(join(root, file), 'utf8'))

describe('an LDtk project', () => {
  it('exports each level under its name, the same from its file, folder, ZIP and imported documents', async () => {
    const inFolder = Object.fromEntries(Object.entries(FILES).map(([name, bytes]) => [`game/${name}`, bytes]))
    const zipped = Object.fromEntries(Object.entries(FILES).map(([name, bytes]) => [name, Buffer.from(bytes)]))
    const root = temporaryFolder({ ...inFolder, 'game.zip': zipOf(zipped) })
    expect(await framefall(root, 'import ./game/castle.ldtk -o ./documents')).toMatchObject({ status: 0 })
    expect(Object.keys(filesIn(join(root, 'documents')))).toEqual([
      'Hall.map.json',
      'Rock.tileset.json',
      'Vault.map.json',
      'castle.types.json',
      'castle.world.json',
    ])

    const exports = []
    for (const [index, source] of ['game/castle.ldtk', 'game', 'game.zip', 'documents'].entries()) {
      expect(await framefall(root, `check ./${source}`)).toMatchObject({ status: 0 })
      expect(await framefall(root, `export ./${source} -o ./out${index}`)).toMatchObject({ status: 0 })
      exports.push(exportedIn(join(root, `out${index}`)))
    }
    expect(Object.keys(exports[0])).toEqual(['Hall.json', 'Vault.json', 'castle.json', 'rock.png'])
    expect(exports).toEqual(exports.map(() => exports[0]))
    expect(jsonIn(root, 'out0/Vault.json').layers.at(-1).objects).toMatchObject([
      { type: 'Door', properties: { to: 'Hall/out', key: 'Iron' } },
    ])
    // The documents take the place of what was exported straight from LDtk's file.
    expect(await framefall(root, 'export ./documents -o ./out0')).toMatchObject({ status: 0 })
  })

  it('exports one level from that level’s own file', async () => {
    const root = temporaryFolder(FILES)
    expect(await framefall(root, 'export ./castle/Vault.ldtkl --format png -o ./out')).toMatchObject({ status: 0 })
    expect(Object.keys(exportedIn(join(root, 'out')))).toEqual(['Vault.png'])
  })

  it('is told apart from another in its folder by its name', async () => {
    const root = temporaryFolder({ ...FILES, ...castle('keep') })
    expect(await framefall(root, 'export ./ -o ./out')).toMatchObject({ status: 0 })
    expect(jsonIn(root, 'out/keep.json').rooms).toMatchObject([{ file: 'keep_Hall.json' }, { file: 'keep_Vault.json' }])
    expect(jsonIn(root, 'out/castle_Hall.json').layers.at(-1).objects[0].properties.to).toBe('castle_Vault/in')
  })
})
