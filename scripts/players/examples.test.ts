import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { Animator, Playthrough, TileMap } from '#shared/runtime/index'
import { temporaryFolder } from '#testing/files'
import { exportSample } from '#testing/players/exportSample'
import { inProject } from '#testing/players/inProject'
import { TOOLCHAINS } from '#testing/players/toolchains'
import { join } from 'pathe'
import { describe, expect, test } from 'vitest'

/** What the examples print, by the TypeScript runtime. */
function expectedLines(folder, isReleased) {
  const [sprite, level] = ['tank.json', 'cave.json'].map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')))
  const lines = []
  const tank = new Animator(sprite)
  tank.on('notify', ({ name, payload }, lateMs) => {
    const { x, y } = tank.socket('muzzle')
    if (name === 'shell') lines.push(`shell at ${x},${y}, damage ${Number(payload.damage)}, ${lateMs} ms late`)
  })
  tank.on('end', () => tank.play('idle', { restart: false }))
  tank.play('fire')
  tank.update(1000)
  const { image, pose } = tank
  lines.push(
    `draw ${sprite.pages[image.page].image} at ${image.offsetX - pose.pivot[0]},${image.offsetY - pose.pivot[1]}`,
  )
  if (isReleased) {
    const box = { x: level.spawn.x - 6, y: level.spawn.y - 24, width: 12, height: 24 }
    return [...lines, `landed at ${new TileMap(level).sweep(box, 0, 1000).y + 24}`]
  }
  return [...lines, runThrough(level)]
}

function runThrough(level) {
  const cave = new Playthrough(level)
  for (let frame = 0; frame < 120; frame++) cave.update(1000 / 60, { move: 1, jump: frame >= 60 })
  return `ran to ${Math.floor(cave.body.x)},${Math.floor(cave.body.y)}`
}

test('the examples’ run would end elsewhere if slopes were walls', async () => {
  const level = JSON.parse(String(new Map(await exportSample(['cave.map.json'], 'framefall')).get('cave.json')))
  const walled = level.collision.map((row) => row.replace(/./g, (cell) => (level.legend[cell]?.floor ? '#' : cell)))
  expect(runThrough({ ...level, collision: walled })).not.toBe(runThrough(level))
})

describe.each(TOOLCHAINS)('the $language example', ({ language, example, isInstalled, build }) => {
  const source = inProject('resources/players', language, example)

  test('is the snippet in its page of the manual', () => {
    expect(readFileSync(inProject(`docs/${language}.md`), 'utf8')).toContain(
      `\`\`\`${language}\n${readFileSync(source, 'utf8')}\`\`\``,
    )
  })

  /** Builds it beside an export of the sample and the player that came with that. */
  async function buildGame(file: string) {
    const files = await exportSample(['tank.sprite.json', 'cave.map.json'], 'framefall', language)
    const game = temporaryFolder({ ...Object.fromEntries(files), [example]: readFileSync(file) })
    const [program, ...args] = await build(join(game, example), game)
    const play = () => execFileSync(program, args, { cwd: game, encoding: 'utf8', stdio: 'pipe' }).trim().split(/\r?\n/)
    return { game, play }
  }

  test.skipIf(!isInstalled)('plays the sample', { timeout: 600_000 }, async () => {
    const { game, play } = await buildGame(source)
    expect(play()).toEqual(expectedLines(game, false))
    expect(play()).toHaveLength(3)
  })

  test.skipIf(!isInstalled)('of version 0.1.0 still plays it', { timeout: 600_000 }, async () => {
    const { game, play } = await buildGame(inProject('testing/players/released', example))
    expect(play()).toEqual(expectedLines(game, true))
    if (language !== 'cpp') return

    // Its loader lists the keys of version 1.
    const tank = join(game, 'tank.json')
    writeFileSync(tank, JSON.stringify({ ...JSON.parse(readFileSync(tank, 'utf8')), version: 2 }))
    expect(play).toThrow('"tank" is framefall.sprite version 2. Load it with framefall::read')
  })
})
