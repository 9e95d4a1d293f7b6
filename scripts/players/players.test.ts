import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { isDeepStrictEqual } from 'node:util'
import { DRIVERS } from '#testing/players/drivers'
import { inProject } from '#testing/players/inProject'
import { loading, LOOP, TRACES } from '#testing/players/traces'
import { encodeScript } from '#testing/players/wire'
import { LEGEND, mapDataOf } from '#testing/runtime'
import { join } from 'pathe'
import { beforeAll, describe, expect, test, vi } from 'vitest'
import { joinPorts } from './joinPorts.mjs'

vi.setConfig({ testTimeout: 300_000, hookTimeout: 600_000 })

const PORTS = joinPorts(inProject())
const traceNamed = (part: string) => TRACES.find(({ name }) => name.includes(part)).record()

describe('the traces', () => {
  test.each(TRACES)('of $name come to what they are for', async ({ kinds, record }) => {
    const { rows } = await record()
    expect([...new Set(rows.flat().map(([kind]) => kind))]).toEqual(expect.arrayContaining(kinds))
  })

  test('of refusals each end in one error', async () => {
    const { rows } = await traceNamed('refusals')
    expect(rows.map((each) => each.filter(([kind]) => kind === 'error').length)).toEqual(rows.map(() => 1))
  })

  test('have a proven route through all three rooms to the goal', async () => {
    const { rows } = await traceNamed('routes')
    const story = rows[0].filter(([kind]) => /pickup|unlock|room|goal/.test(kind)).map(([, , name]) => name)
    expect([...new Set(story)]).toEqual(['k', 'L', 'pit', 'B', 'tower', 'g'])
  })
})

test('the cpp player uses no name that Unreal, Qt or windows.h has as a macro', () => {
  const code = PORTS.cpp[0].content.replace(/\/\/.*|"(\\.|[^"\\\n])*"/g, '')
  const macros =
    /\b(check|verify|ensure|emit|signals|slots|foreach|forever|near|far|small|interface|PI|TEXT)\b|\b(min|max)\(/g
  expect(code.match(macros)).toBeNull()
  // Most of their macros are in capitals, such as IN, DELETE and ERROR.
  expect(code.replace(/^ *#.*/gm, '').match(/\b(?!FRAMEFALL)[A-Z][A-Z_]+\b/g)).toBeNull()
})

describe.each(DRIVERS)('the $language player', (driver) => {
  let replay

  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), 'framefall-'))
    replay = await driver.start(folder)
    return () => rmSync(folder, { recursive: true })
  })

  test.each(TRACES)('replays $name to the last bit', async ({ record }) => {
    const { lines, rows } = await record()
    const replayed = await replay(lines)
    const script = Math.max(
      rows.findIndex((each, at) => !isDeepStrictEqual(each, replayed[at])),
      0,
    )
    const row = rows[script].findIndex((each, at) => !isDeepStrictEqual(each, replayed[script][at]))
    // Up to the first difference, after which all else differs too.
    const excerpt = (all) => ({
      script,
      row,
      rows: row < 0 ? all[script] : all[script].slice(Math.max(row - 3, 0), row + 1),
    })
    expect(excerpt(replayed)).toEqual(excerpt(rows))
  })

  test('ends the prover’s route through three rooms at the goal, on the very spot that TypeScript does', async () => {
    const { lines, rows } = await traceNamed('routes')
    const [replayed] = await replay(lines.slice(0, 1))
    const ending = (all) => all.filter(([kind]) => kind === 'goal' || kind === 'in')
    expect(ending(replayed)).toEqual(ending(rows[0]))
    expect(ending(replayed).map(([kind]) => kind)).toEqual(['goal', 'in'])
    expect(ending(replayed)[1]).toEqual(['in', 'tower', expect.any(Number), expect.any(Number)])
  })

  test.skipIf(driver.language === 'gdscript')(
    'allocates nothing to update, play, face, read a socket, sweep or move a body',
    async () => {
      const frames = [{ image: 0, sockets: [{ name: 'muzzle', x: 1, y: 2, angle: 0 }] }]
      const directions = [0, 180].map((angle) => ({
        name: `too long a name to be kept inline ${angle}`,
        angle,
        frames,
      }))
      const [, sprite] = loading({ ...LOOP, directions })
      const script = [
        ['sprite', { ...sprite, graph: { start: 'a', transitions: [{ from: ['a'], to: 'a', atEnd: true }] } }],
        ['graph'],
        ['map', mapDataOf(['#....#', '#.R#x#', '#-####'], { legend: LEGEND }), false],
        ['body', {}, 24, 32],
        ['flipX', true],
        ['countAllocations'],
      ]
      // The ones say that the counter did count the adding of listeners, and that they were called.
      expect(await replay([encodeScript(script)])).toEqual([[['allocations', 0, 1, 1]]])
    },
  )
})
