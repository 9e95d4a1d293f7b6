import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { isDeepStrictEqual } from 'node:util'
import { inProject } from '#testing/players/inProject'
import { landingScript, LISTEN_TO_ALL, playbackScript } from '#testing/players/randomScripts'
import { runScript } from '#testing/players/script'
import { TOOLCHAINS } from '#testing/players/toolchains'
import { decodeRows, encodeScripts } from '#testing/players/wire'
import { LEGEND, mapDataOf, spriteOf } from '#testing/runtime'
import fc from 'fast-check'
import { join } from 'pathe'
import { beforeAll, describe, expect, test } from 'vitest'

const casesIn = (name) => JSON.parse(readFileSync(inProject('testing/cases', name), 'utf8')).cases
const rounded = (rows) =>
  rows.map((row) => row.map((field) => (typeof field === 'number' ? Math.round(field * 1e4) / 1e4 + 0 : field)))
const loading = (...animations) => ['sprite', spriteOf(...animations)]
const LOOP = { mode: 'loop', durations: [1000 / 60, 30], notifies: [{ name: 'n', frame: 0, lastFrame: 0 }] }

/** Made once, for both players. */
function samples(arbitrary, count) {
  let scripts
  return () => (scripts ??= fc.sample(arbitrary, count))
}

const RANDOM = {
  playback: samples(playbackScript, 1500),
  grid: samples(landingScript('.......##--HT'), 400),
  slopes: samples(
    landingScript('......#FabcW', {
      slopesAsFullTiles: true,
      legend: { ...LEGEND, W: { floor: [0, 1], oneWay: true } },
    }),
    100,
  ),
  legend: samples(
    landingScript('......#x벽=', {
      extremes: false,
      legend: { ...LEGEND, 벽: { floor: [1, 1] }, '=': { floor: [1, 1], oneWay: true } },
    }),
    100,
  ),
}

for (const { language, driver, hasCompiler, build } of TOOLCHAINS)
  describe.skipIf(!hasCompiler)(`the ${language} player`, () => {
    let command

    beforeAll(() => {
      const folder = mkdtempSync(join(tmpdir(), 'framefall-'))
      command = build(inProject('testing/players', driver), inProject('resources/players', language), folder)
      return () => rmSync(folder, { recursive: true })
    }, 120_000)

    function run(scripts) {
      const [program, ...args] = command
      return decodeRows(
        execFileSync(program, args, {
          input: encodeScripts(scripts),
          encoding: 'utf8',
          maxBuffer: 2 ** 28,
          timeout: 60_000,
        }),
      )
    }

    /** To the last bit, unless `blur` says otherwise. Gives all the rows. */
    function expectAgreement(scripts, blur = (rows) => rows) {
      const actual = run(scripts).map(blur)
      const expected = scripts.map(runScript).map(blur)
      const at = Math.max(
        expected.findIndex((rows, index) => !isDeepStrictEqual(rows, actual[index])),
        0,
      )
      expect({ script: scripts[at], rows: actual[at] }).toEqual({ script: scripts[at], rows: expected[at] })
      return actual.flat()
    }

    test.each([1, 7, 600])('passes the playback cases, cut into %i updates', (updates) => {
      const cases = casesIn('playback.json')
      const results = run(
        cases.map(({ animation, elapsedMs }) => [
          loading(animation),
          ...LISTEN_TO_ALL,
          ['play', animation.name, true],
          ...Array.from({ length: updates }, () => [['update', elapsedMs / updates], ['look']]).flat(),
        ]),
      )
      cases.forEach(({ name, elapsedMs, events, frame, ended }, index) => {
        const seen = { name, events: [] }
        let nowMs = elapsedMs / updates
        for (const [kind, ...fields] of results[index]) {
          if (kind === 'time') {
            Object.assign(seen, { frame: fields[1], ended: fields[2] === 1 })
            nowMs += elapsedMs / updates
          } else if (/^(notify|range|end)/.test(kind))
            seen.events.push(...rounded([[nowMs - fields[2], kind, fields[1]]]))
        }
        expect(seen).toEqual({ name, events: rounded(events), frame, ended })
      })
    })

    test('passes the landing cases', () => {
      const cases = casesIn('landing.json')
      const results = run(
        cases.map(({ collision, box: { x, y, width, height }, dx, dy }) => [
          ['map', mapDataOf(collision)],
          ['sweep', [x, y, width, height, dx, dy], false],
        ]),
      )
      const ends = results.map(([[, x, y, landed]], index) => [cases[index].name, { x, y, landed: landed === 1 }])
      expect(ends).toEqual(cases.map((each) => [each.name, each.expect]))
    })

    test('plays random scripts as the TypeScript runtime does', () => {
      const kinds = new Set(expectAgreement(RANDOM.playback()).map(([kind]) => kind))
      expect(kinds).toEqual(new Set('notify rangeStart rangeEnd frame end time pose box socket error'.split(' ')))
    })

    test('does not let the tolerance add up along a chain of animations', () => {
      const chain = [
        loading({ durations: [10] }),
        ['on', 'end', 0, Infinity, [['play', 'a', true]]],
        ['play', 'a', true],
      ]
      const early = ['update', 10 - 4e-7]
      expect(expectAgreement([[...chain, early, early, early]])).toHaveLength(2)
    })

    test('sweeps random boxes as the TypeScript runtime does', () => {
      const landings = expectAgreement(RANDOM.grid()).filter(([kind, , , landed]) => kind === 'swept' && landed)
      expect(landings.length).toBeGreaterThan(1000)
    })

    test('skips to the map’s edge, and from its other edge to the end, on a path too long to walk', () => {
      const [far, map] = [1e15, ['map', mapDataOf(['....', '.#..', '....'])]]
      const paths = [
        [16, -far, 0, 2 * far],
        [16, far, 0, -2 * far],
        [-far, 16, 2 * far, 0],
        [far, 16, -2 * far, 0],
        [48, -far, 0, 2 * far],
        [-far, 64, 2 * far, far],
      ]
      const sweeps = paths.map(([x, y, dx, dy]) => ['sweep', [x, y, 8, 8, dx, dy], false])
      const ends = expectAgreement([[map, ...sweeps]]).map(([, x, y]) => [x, y])
      expect(ends).toEqual([
        [16, 8],
        [16, 32],
        [8, 16],
        [32, 16],
        [48, far],
        [far, far + 64],
      ])
    })

    test("stands on a legend's full floors and passes its hazards", () => {
      // Near these, the TypeScript runtime takes its way for slopes, where a touch is 1e-6 px rather than 1e-7.
      expect(expectAgreement(RANDOM.legend(), rounded)).toContainEqual(['cell', 0, 0, 0, 1])
    })

    test('refuses a slope by name, unless it is told to fill its cell', () => {
      const [[[, message]]] = run([[['map', mapDataOf(['.a'], { legend: LEGEND })]]])
      expect(message).toMatch(/^"test" has the slope "a".* pass Slopes(\.|::)asFullTiles/i)
      const sweeps = RANDOM.slopes().map((script) => script.filter(([name]) => name !== 'cellAt'))
      expectAgreement(sweeps)
    })

    test('refuses version 2, which it would play or draw wrongly', () => {
      const scripts = [[['sprite', { ...spriteOf(), version: 2 }]], [['map', mapDataOf(['#'], { version: 2 })]]]
      const refusal = [['error', expect.stringMatching(/^"test" is framefall.\w+ version 2/)]]
      expect(run(scripts)).toEqual([refusal, refusal])
    })

    test('refuses what the TypeScript runtime refuses, in the same words', () => {
      const map = (rest) => ['map', mapDataOf(['#?'], { legend: { '?': {} }, ...rest })]
      const notifying = (notify) => loading({ durations: [5, 5], notifies: [{ name: 'n', ...notify }] })
      const scripts = [
        [['sprite', { ...spriteOf(), format: 'framefall.map' }]],
        ...[{ durations: [] }, { durations: [5, 0.5] }, { mode: 'bounce' }, { speed: -1 }].map((rest) => [
          loading({ ...LOOP, ...rest }),
        ]),
        ...[{ frame: 2 }, { frame: -1 }, { frame: 1, lastFrame: 0 }].map((notify) => [notifying(notify)]),
        [loading(), ['play', 'a', true]],
        [loading(), ['look']],
        [loading(LOOP), ['look']],
        [loading({ ...LOOP, directions: [{ name: 'up', frames: [] }] }), ['look']],
        [loading(LOOP), ['update', 86_400_001]],
        [loading(LOOP), ['on', 'frame', 0, Infinity, [['play', 'a', true]]], ['play', 'a', true], ['update', 5]],
        ...[{ format: 'framefall.world' }, { tileHeight: 0 }, { legend: {} }].map((rest) => [map(rest)]),
        ...[0, 1, 2, 3, 4, 5].map((at) => [map(), ['sweep', Array(6).fill(1).with(at, NaN), false]]),
      ]
      expect(expectAgreement(scripts).filter(([kind]) => kind === 'error')).toHaveLength(scripts.length)
    })

    test('does not drift in an hour, taken whole or by frames', () => {
      const start = [loading({ mode: 'loop', durations: [100 / 3, 100 / 3, 100 / 3] }), ['play', 'a', true]]
      const cuts = [
        [['update', 3_600_010]],
        [...Array.from({ length: 108_000 }, () => ['update', 100 / 3]), ['update', 10]],
      ]
      const times = run(cuts.map((updates) => [...start, ...updates, ['look']])).map(([time]) => time)
      expect(rounded(times)).toEqual(cuts.map(() => ['time', 'a', 0, 0, 10, 100]))
    })

    test('allocates nothing to update, play, face, read a socket or sweep', () => {
      const frames = [{ image: 0, sockets: [{ name: 'muzzle', x: 1, y: 2, angle: 0 }] }]
      const directions = [0, 180].map((angle) => ({
        name: `too long a name to be kept inline ${angle}`,
        angle,
        frames,
      }))
      const script = [
        loading({ ...LOOP, directions }),
        ['map', mapDataOf(['..#', '-##'])],
        ['flipX', true],
        ['play', 'a', true],
      ]
      // The ones say that the counter did count the adding of listeners, and that they were called.
      expect(run([[...script, ['countAllocations']]])).toEqual([[['allocations', 0, 1, 1]]])
    })
  })
