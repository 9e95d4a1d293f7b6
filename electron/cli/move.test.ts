import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, watch, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { basename, dirname, join } from 'pathe'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { builtCommand } from '#testing/cli/builtCommand'
import { numberedFrame } from '#testing/cli/exportTargets'
import { framefall } from '#testing/cli/run'
import { writeWholeGame } from '#testing/cli/wholeGame'
import { Dice } from '#testing/edits/dice'
import { exportedIn, filesIn, temporaryFolder } from '#testing/files'
import { exportableFixture } from '#testing/fixtures'
import { zipOf } from '#testing/formats/zip'
import { JOURNAL_NAME } from '../io/moves/journal'

const command = builtCommand()

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

async function game(spriteCount = 4, settings = {}) {
  const root = temporaryFolder({ 'framefall.json': JSON.stringify({ version: 1, ...settings }) })
  await writeWholeGame(root, spriteCount)
  return root
}

/** Its status, what it said, and every file that a fresh export gives. */
async function exportOf(root) {
  const out = temporaryFolder()
  const { status, stderr } = await framefall(root, `export ./ --out ${out}`)
  return { status, stderr, files: exportedIn(out, 'hex') }
}

const jsonOf = (root, name) => JSON.parse(readFileSync(join(root, name), 'utf8'))

test('after any moves, the game exports as it did', async () => {
  for (let seed = 1; seed <= 4; seed++) {
    const [root, dice] = [await game(), new Dice(seed * 7919)]
    const before = await exportOf(root)
    const paths = ['art', 'sprites', 'art/actor1', 'art/rock.png', 'cave.map.json', 'sprites/actor0.sprite.json']
    for (let step = 0; step < 6; step++) {
      const from = dice.pick(paths)
      const to = `${dice.pick(['a', '깊은/폴더', 'with space'])}${step}/${basename(from)}`
      expect(await framefall(root, ['move', `./${from}`, `./${to}`]), `seed ${seed}`).toMatchObject({
        status: 0,
        stderr: '',
      })
      for (const [at, path] of paths.entries())
        paths[at] = `${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : path
    }
    const { files, ...outcome } = await exportOf(root)
    expect([outcome, Object.keys(files).length]).toEqual([{ status: 0, stderr: '' }, Object.keys(before.files).length])
    for (const name of Object.keys(files).filter((each) => each.startsWith('actor')))
      expect(files[name]).toBe(before.files[name])
  }
})

test('a renamed sprite is still placed, under its new name, and its old export goes with the next whole one', async () => {
  const root = await game(4, { targets: [{ format: 'framefall', folder: 'out' }] })
  await framefall(root, 'export ./')
  const { json } = await framefall(root, 'move ./sprites/actor0.sprite.json ./sprites/용사.sprite.json --json')
  expect(json.repaired.map((file) => basename(file))).toEqual(['cave.map.json'])
  expect((await framefall(root, 'export ./')).status).toBe(0)
  expect(jsonOf(root, 'out/cave.json').layers[1].objects[0].sprite).toBe('용사')
  expect(['용사.json', 'actor0.json'].map((name) => existsSync(join(root, 'out', name)))).toEqual([true, false])
})

test('a sprite that is renamed only in case takes the maps that place it along', async () => {
  const root = await game()
  await framefall(root, 'export ./ --out ./out')
  await framefall(root, 'move ./sprites/actor0.sprite.json ./sprites/Actor0.sprite.json')
  await framefall(root, 'export ./sprites/Actor0.sprite.json --out ./out')
  expect(jsonOf(root, 'out/cave.json').layers[1].objects[0].sprite).toBe('Actor0')
})

test('links are repaired from outside a nested workspace, and where only a conflict holds them', async () => {
  const root = await game()
  writeFileSync(join(root, 'sprites/framefall.json'), '{}')
  const text = readFileSync(join(root, 'cave.map.json'), 'utf8')
  const sides = temporaryFolder({ base: text, theirs: text.replace('actor0.', 'actor3.') })
  writeFileSync(join(root, 'cave.map.json'), text.replace('actor0.', 'actor1.'))
  await framefall(root, `merge ${sides}/base ./cave.map.json ${sides}/theirs`)
  await framefall(root, 'move ./sprites/actor3.sprite.json ./sprites/imp.sprite.json')
  expect(jsonOf(root, 'cave.map.json').mergeConflicts[0].theirs).toMatchObject({
    'framefall:path': 'sprites/imp.sprite.json',
  })
})

test('moving the export folder changes the target, and it is still ours', async () => {
  const root = await game(2, { targets: [{ format: 'framefall', folder: 'out' }] })
  await framefall(root, 'export ./')
  await framefall(root, 'move ./out ./public/assets')
  expect(jsonOf(root, 'framefall.json').targets[0].folder).toBe('public/assets')
  expect(await framefall(root, 'export ./ --json')).toMatchObject({ status: 0, json: { written: [] } })
})

test('there and back leaves every byte as it was', async () => {
  const root = exportableFixture()
  await framefall(root, 'unpack ./')
  for (const there of ['art', 'rock.tileset.json', 'hero.sprite.json']) {
    await framefall(root, `move ./${there} ./a/${there}`)
    await framefall(root, `move ./a/${there} ./${there}`)
    const before = filesIn(root, 'hex')
    expect((await framefall(root, `move ./${there} ./b/${there}`)).status).toBe(0)
    expect(filesIn(root, 'hex')).not.toEqual(before)
    await framefall(root, `move ./b/${there} ./${there}`)
    expect(filesIn(root, 'hex')).toEqual(before)
  }
})

test('a sprite’s animation keeps its name when its folder is renamed', async () => {
  const root = await game(1)
  expect((await framefall(root, 'move ./art/actor0/idle ./art/actor0/rest')).status).toBe(0)
  await framefall(root, 'export ./ --out ./out')
  expect(jsonOf(root, 'out/actor0.json').animations).toMatchObject([{ name: 'idle', durations: { length: 2 } }])
})

test.each([
  ['./art/rock.png ./art/banner.png', 'there already'],
  ['./art/rock.png ./art/BANNER.png', 'there already'],
  ['./art ./art/actor0/art', 'into itself'],
  ['./cave.map.json ./cave.txt', 'must still end in .map.json'],
  ['./art/rock.png ./art/a:b.png', 'on every system'],
  ['./art/rock.png ./../rock.png', 'outside the workspace'],
  ['./art/none.png ./art/other.png', 'none.png'],
  ['./framefall.json ./art', 'marks its workspace'],
  ['./art/actor0/idle/1.png ./sfx', 'would lose some'],
])('move %s is refused, and changes nothing', async (paths, reason) => {
  const root = await game(1)
  const before = filesIn(root, 'hex')
  expect(await framefall(root, `move ${paths}`)).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) })
  expect(filesIn(root, 'hex')).toEqual(before)
})

describe.each([
  ['into a folder of its own', '', 'bat', 'art/bat'],
  ['in a folder that it brings', 'bat/', '.', 'art'],
])('an archive that unpacks %s', (_, wrapper, into, intoAfter) => {
  const zip = (first) =>
    zipOf({ [`${wrapper}fly/0.png`]: numberedFrame(first), [`${wrapper}fly/1.png`]: numberedFrame(2) })
  async function unpacked() {
    const settings = `{\n  // From the artist.\n  "version": 1,\n  "archives": [{ "zip": "bat.zip", "into": "${into}" }]\n}\n`
    const root = temporaryFolder({ 'framefall.json': settings, 'bat.zip': zip(1) })
    await framefall(root, 'unpack ./')
    await framefall(root, 'import ./bat --out ./')
    return { root, settings }
  }

  test('follows its folder, and its next version is unpacked there', async () => {
    const { root, settings } = await unpacked()
    expect((await framefall(root, 'move ./bat ./art/bat')).status).toBe(0)
    expect(readFileSync(join(root, 'framefall.json'), 'utf8')).toBe(
      settings.replace(`"into": "${into}"`, `"into": "${intoAfter}"`),
    )
    writeFileSync(join(root, 'bat.zip'), zip(7))
    expect(await framefall(root, 'export ./ --out ./out')).toMatchObject({ status: 0, stderr: '' })
    expect([readFileSync(join(root, 'art/bat/fly/0.png')), existsSync(join(root, 'bat'))]).toEqual([
      Buffer.from(numberedFrame(7)),
      false,
    ])
  })

  test('claims none of the art beside it, on another computer', async () => {
    const { root } = await unpacked()
    await framefall(root, 'move ./bat ./art/bat')
    writeFileSync(join(root, 'art/other.png'), numberedFrame(9))
    vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
    expect((await framefall(root, 'check ./ --strict')).status).toBe(0)
  })

  test('keeps its files', async () => {
    const { root } = await unpacked()
    const { status, stderr } = await framefall(root, 'move ./bat/fly/0.png ./0.png')
    expect([status, stderr]).toEqual([1, expect.stringMatching(/unpacked from bat\.zip.*whole folder “bat”/)])
  })
})

test('a move that is killed halfway is finished by the next run', { timeout: 300_000 }, async () => {
  const original = await game(40)
  const before = await exportOf(original)
  let interrupted = 0
  // A kill may come too late, which proves nothing.
  for (let round = 0; interrupted < 3; round++) {
    const delayMs = (round * 4) % 12
    const root = temporaryFolder()
    cpSync(original, root, { recursive: true })
    const child = spawn(process.execPath, [command(), 'move', 'art', 'pictures'], { cwd: root })
    const watcher = watch(
      root,
      (_, name) => name === JOURNAL_NAME && void sleep(delayMs).then(() => child.kill('SIGKILL')),
    )
    await once(child, 'close')
    watcher.close()
    if (existsSync(join(root, JOURNAL_NAME))) interrupted++
    const { status, files } = await exportOf(root)
    expect([
      status,
      files['actor39.json'],
      existsSync(join(root, 'art')),
      existsSync(join(root, JOURNAL_NAME)),
    ]).toEqual([0, before.files['actor39.json'], false, false])
    expect((await exportOf(root)).stderr).toBe('')
  }
})

describe('what was moved outside Framefall', () => {
  function moveOutside(root, from, to) {
    mkdirSync(dirname(join(root, to)), { recursive: true })
    renameSync(join(root, from), join(root, to))
  }

  test.each([
    ['art', 'assets/그림'],
    ['sfx', 'audio/sfx'],
    ['art/actor1', 'art/goblin'],
    ['sprites', 'actors/sprites'],
  ])('is found, on any computer: %s at %s', async (from, to) => {
    const root = await game()
    const before = await exportOf(root)
    moveOutside(root, from, to)
    vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
    const after = await exportOf(root)
    expect([after.status, after.stderr]).toEqual([0, expect.stringContaining('framefall move')])
    expect(after.files['actor1.json']).toBe(before.files['actor1.json'])

    expect((await framefall(root, `move ./${from} ./${to}`)).status).toBe(0)
    expect(await exportOf(root)).toMatchObject({ status: 0, stderr: '' })
  })

  test('is found under another name by its bytes, once it has been seen', async () => {
    const root = await game()
    await framefall(root, 'check ./')
    moveOutside(root, 'art/rock.png', 'stone.png')
    moveOutside(root, 'sprites/actor0.sprite.json', 'sprites/hero.sprite.json')
    const { status, files } = await exportOf(root)
    expect([status, Buffer.from(files['cave.json'], 'hex').toString()]).toEqual([0, expect.stringContaining('"hero"')])
  })

  test('is not a deleted file’s namesake', async () => {
    const root = await game()
    for (const name of ['art/rock.png', 'sprites/actor0.sprite.json']) {
      const [file, bytes] = [join(root, name), readFileSync(join(root, name))]
      const namesake = join(root, `old-${name}`)
      cpSync(file, namesake)
      writeFileSync(namesake, '\n', { flag: 'a' })
      rmSync(file)
      expect(await framefall(root, 'check ./cave.map.json')).toMatchObject({
        status: 1,
        stderr: expect.stringContaining(basename(name)),
      })
      writeFileSync(file, bytes)
    }
  })

  test('keeps its last export while it has an error', async () => {
    const root = await game(4, { targets: [{ format: 'framefall', folder: 'out' }] })
    await framefall(root, 'export ./')
    const before = exportedIn(join(root, 'out'), 'hex')
    moveOutside(root, 'sprites/actor3.sprite.json', 'other/actor3.sprite.json')
    rmSync(join(root, 'art/actor3'), { recursive: true })
    expect((await framefall(root, 'export ./')).status).toBe(1)
    expect(exportedIn(join(root, 'out'), 'hex')).toEqual(before)
  })

  test('is not guessed, where two files would do or only the name fits', async () => {
    const root = await game()
    for (const copy of ['a', 'b']) cpSync(join(root, 'art/actor0'), join(root, copy, 'actor0'), { recursive: true })
    cpSync(join(root, 'art/actor2'), join(root, 'c/actor1'), { recursive: true })
    for (const actor of ['actor0', 'actor1']) rmSync(join(root, 'art', actor), { recursive: true })
    const { status, files } = await exportOf(root)
    expect([status, 'actor0.json' in files, 'actor1.json' in files, 'actor2.json' in files]).toEqual([
      1,
      false,
      false,
      true,
    ])
  })
})
