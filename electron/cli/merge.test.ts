import { spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { conflictsOf } from '#shared/document/storedConflicts'
import { makeCell } from '#shared/map/cell'
import { cellAt, gridFromCells } from '#shared/map/cellGrid'
import { createObject } from '#shared/map/create'
import { addObjects } from '#shared/map/edits/objects'
import { editCells } from '#shared/map/edits/paint'
import { markCollision } from '#shared/map/edits/tiles'
import { allLayers, allObjects } from '#shared/map/layers'
import { documentKindOf, parseDocument, serializeDocument, settleConflicts } from '#shared/project/documents'
import { removeAnimation, renameAnimation } from '#shared/sprite/edits/animations'
import { addNotifies } from '#shared/sprite/edits/notifies'
import { builtCommand } from '#testing/cli/builtCommand'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { exportableFixture, FIXTURES } from '#testing/fixtures'
import { repositoryIn } from '#testing/git'

const command = builtCommand()

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

/** The first fixture, committed, in a repository that merges with the real command. */
function project() {
  const root = exportableFixture()
  const repository = repositoryIn(root)
  const install = spawnSync(process.execPath, [command(), 'merge', '--install'], { cwd: join(root, 'art') })
  expect(install.status).toBe(0)
  repository.commit()
  const read = (name) => parseDocument(documentKindOf(name), readFileSync(join(root, name), 'utf8'), join(root, name))
  const edit = (name, change) =>
    writeFileSync(join(root, name), serializeDocument(change(read(name)), join(root, name)))
  return { root, read, edit, ...repository }
}

const layerOf = (map, kind) => allLayers(map).find((layer) => layer.kind === kind)

describe.each(['merge', 'rebase'])('git %s', (verb) => {
  test('keeps two people’s work on one map, tileset and sprite', () => {
    const { read, edit, git, diverge } = project()
    const work = (who, column) => () => {
      edit('cave.map.json', (map) => {
        const area = { x: column, y: 0, width: 1 }
        const cell = makeCell(map.tilesets[0].slot, column)
        const painted = editCells(map, layerOf(map, 'tiles').id, (cells) => gridFromCells(area, [cell, cell], cells))
        return addObjects(painted, layerOf(map, 'objects').id, [
          createObject({ name: who, x: 0, y: 0, shape: { kind: 'point' } }),
        ])
      })
      edit('rock.tileset.json', (tileset) => markCollision(tileset, [column], 'ladder'))
      edit('hero.sprite.json', (sprite) => {
        const [{ id, frames }] = sprite.animations
        return addNotifies(sprite, id, [{ id: who, name: who, frame: frames[0].id }])
      })
    }
    diverge(work('민수', 2), work('Ana', 3))
    expect(git(verb, 'theirs')).toMatchObject({ status: 0 })

    const [map, tileset, sprite] = ['cave.map.json', 'rock.tileset.json', 'hero.sprite.json'].map(read)
    for (const [who, column] of [
      ['민수', 2],
      ['Ana', 3],
    ]) {
      expect(cellAt(layerOf(map, 'tiles').cells, column, 1)).toBe(makeCell(map.tilesets[0].slot, column))
      expect(allObjects(map).map(({ name }) => name)).toContain(who)
      expect(tileset.tiles.get(column).collision).toBe('ladder')
      expect(sprite.animations[0].notifies.map(({ name }) => name)).toContain(who)
    }
  })

  test('names a conflict, which keeps both sides and fails check and export until it is settled', async () => {
    const { root, read, edit, git, diverge } = project()
    const editing = (change) => () => edit('hero.sprite.json', change)
    diverge(
      editing((sprite) => removeAnimation(sprite, 'a2')),
      editing((sprite) => renameAnimation(sprite, 'a2', 'glow')),
    )
    const merged = git(verb, 'theirs')
    expect([merged.status, merged.stderr]).toEqual([1, expect.stringMatching(/hero\.sprite\.json.*animation “glow”/)])

    for (const line of ['check ./hero.sprite.json', 'export ./hero.sprite.json --out ./out']) {
      expect(await framefall(root, line)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('merge conflict'),
      })
    }
    const sprite = read('hero.sprite.json')
    const hasGlow = (side) =>
      settleConflicts(sprite, conflictsOf(sprite), side).animations.some(({ name }) => name === 'glow')
    // In a rebase, git calls the other branch ours.
    expect(['ours', 'theirs'].map(hasGlow)).toEqual(verb === 'merge' ? [false, true] : [true, false])
    edit('hero.sprite.json', (each) => settleConflicts(each, conflictsOf(each), 'ours'))
    expect((await framefall(root, 'export ./hero.sprite.json --out ./out')).status).toBe(0)
  })
})

test('both branches may list an archive in framefall.json, and its comments stay', () => {
  const { root, git, commit, diverge } = project()
  const file = join(root, 'framefall.json')
  const listing =
    (...names) =>
    () =>
      writeFileSync(
        file,
        `// Ask Ana first.\n${JSON.stringify({ version: 1, archives: names.map((name) => ({ zip: `${name}.zip`, into: name })) })}\n`,
      )
  listing()()
  commit()
  diverge(listing('a'), listing('b'))
  expect(git('merge', 'theirs').status).toBe(0)
  expect(readFileSync(file, 'utf8')).toMatch(/^\/\/ Ask Ana first\.[^]*a\.zip[^]*b\.zip/)
})

test('an export folder that both branches filled can be exported to again', async () => {
  const { root, git, commit } = project()
  git('checkout', '-b', 'theirs')
  await framefall(root, 'export ./art/spark.json --out ./out')
  commit()
  git('checkout', 'main')
  await framefall(root, 'export ./hero.sprite.json --out ./out')
  commit()
  expect(git('merge', 'theirs').status).toBe(0)
  const { exports } = JSON.parse(readFileSync(join(root, 'out/framefall.manifest.json'), 'utf8'))
  expect(exports.map(({ name }) => name)).toEqual(expect.arrayContaining(['hero', 'spark']))
  expect((await framefall(root, 'export ./hero.sprite.json ./art/spark.json --out ./out')).status).toBe(0)
})

describe('on three files of any name, with nothing beside them', () => {
  const text = readFileSync(`${FIXTURES}/v1/cave.map.json`, 'utf8')
  const wider = text.replace(/"tileWidth": 8/, '"tileWidth": 16')

  test('merges, and leaves the links as they were written', async () => {
    const root = temporaryFolder({ o: text, a: text, b: `\uFEFF${wider.replaceAll('\n', '\r\n')}` })
    expect((await framefall(root, 'merge ./o ./a ./b')).status).toBe(0)
    expect(readFileSync(join(root, 'a'), 'utf8')).toBe(wider)
  })

  test('leaves ours as it is when another version cannot be read, and says which', async () => {
    const root = temporaryFolder({ o: text, a: wider, b: text.slice(0, 200) })
    expect(await framefall(root, 'merge ./o ./a ./b')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('theirs cannot be read'),
    })
    expect(readFileSync(join(root, 'a'), 'utf8')).toBe(wider)
  })
})

test('setting up twice changes nothing, and keeps the attributes that were there', () => {
  const root = temporaryFolder({ '.gitattributes': '*.png binary' })
  repositoryIn(root)
  const attributes = [1, 2].map(() => {
    spawnSync(process.execPath, [command(), 'merge', '--install'], { cwd: root })
    return readFileSync(join(root, '.gitattributes'), 'utf8')
  })
  expect(attributes[0]).toMatch(/^\*\.png binary\n\*\.sprite\.json merge=framefall\n/)
  expect(attributes[1]).toBe(attributes[0])
})
