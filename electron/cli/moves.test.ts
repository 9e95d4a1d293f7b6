import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { beforeEach, expect, test, vi } from 'vitest'
import { serializeDocument } from '#shared/project/documents'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { drawn, png } from '#testing/images'
import { brawler, move, stunning } from '#testing/sprites/brawler'
import { lettered } from '#testing/sprites/lettered'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

/** The hero's jab has its stun from a type, and it is tested against the goblin, near and far. */
function project(stunMs: number) {
  const fields = [{ id: 'stun', name: 'stunMs', holds: { kind: 'number' }, default: stunMs }]
  const types = { kind: 'types', enums: [], types: [{ id: 'light', name: 'light', color: '#ff0000', fields }] }
  const root = temporaryFolder({ 'framefall.json': '{}', 'a.png': png(drawn(...Array(8).fill('rrrrgggg'))) })
  const save = (name: string, content) => writeFileSync(join(root, name), serializeDocument(content, join(root, name)))
  const { sources, slices } = lettered('a', [], join(root, 'a.png'))
  const jab = { ...move('jab', '..XXcc...'), hits: [{ name: 'blade', type: 'light', payload: { damage: 4 } }] }
  const opponent = join(root, 'goblin.sprite.json')
  const combos = [
    { id: 'near', moves: ['jab', 'cross'], opponent, distance: 20 },
    { id: 'far', moves: ['jab'], distance: 24 },
  ]
  const hero = brawler(jab, move('cross', '...XXX', stunning(9)))
  save('game.types.json', types)
  save('goblin.sprite.json', { ...brawler(), sources, slices })
  save('hero.sprite.json', { ...hero, sources, slices, combos, typesFile: join(root, 'game.types.json') })
  return {
    run: (line: string) => framefall(root, line),
    textOf: (name: string) => readFileSync(join(root, name), 'utf8'),
  }
}

test('moves gives the same frame data for a document and for its export, which has the hit data on each box', async () => {
  const { run, textOf } = project(100)
  expect(await run('export ./hero.sprite.json --out ./out')).toMatchObject({ status: 0, stderr: '' })
  const { frames } = JSON.parse(textOf('out/hero.json')).animations[1].directions[0]
  for (const { boxes } of frames.slice(2, 4))
    expect(boxes[1]).toMatchObject({ role: 'hit', payload: { damage: 4, stunMs: 100 } })
  expect(textOf('out/hero.json') + textOf('out/framefall.manifest.json')).not.toMatch(/goblin|combos/)

  for (const source of ['./hero.sprite.json', './out/hero.json']) {
    const { moves } = (await run(`moves ${source} --json`)).json
    expect(moves[1]).toEqual({ name: 'cross', totalMs: 100, startupMs: 50, activeMs: 50, recoveryMs: 0 })
    expect((await run(`moves ${source} --ticks`)).stdout.split('\n')).toEqual([
      ' Start-up    Active  Recovery     Total    On hit  Move (ticks)',
      '        2         2         5         9        -1  jab',
      '        3         3         0         6        +6  cross',
      '',
    ])
  }
  expect(await run('moves ./game.types.json')).toMatchObject({ status: 1, stderr: expect.stringMatching('no sprite') })
})

test('check runs combo tests, and follows an opponent that is moved', async () => {
  const dropped = await project(80).run('check ./hero.sprite.json --json')
  expect(dropped.json).toMatchObject({
    ok: false,
    tests: [
      { name: 'jab → cross (against goblin at 20 px)', passed: false },
      { name: 'jab (at 24 px)', passed: true },
    ],
    errors: [expect.stringMatching('“cross” drops by 1 tick')],
  })
  const { run, textOf } = project(100)
  expect((await run('move ./goblin.sprite.json ./foes/orc.sprite.json')).status).toBe(0)
  expect(textOf('hero.sprite.json')).toMatch('"opponent":"foes/orc.sprite.json"')
  expect(await run('check ./')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching('Combo tests passed: 2 of 2'),
  })
})
