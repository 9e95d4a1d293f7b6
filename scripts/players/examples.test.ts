import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { Animator, TileMap } from '#shared/runtime/index'
import { temporaryFolder } from '#testing/files'
import { exportSample } from '#testing/players/exportSample'
import { inProject } from '#testing/players/inProject'
import { TOOLCHAINS } from '#testing/players/toolchains'
import { join } from 'pathe'
import { describe, expect, test } from 'vitest'

/** What the examples print, by the TypeScript runtime. */
function expectedLines(folder) {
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
  const { x, y } = level.spawn
  return [
    ...lines,
    `landed at ${new TileMap(level).sweep({ x: x - 6, y: y - 24, width: 12, height: 24 }, 0, 1000).y + 24}`,
  ]
}

describe.each(TOOLCHAINS)('the $language example', ({ language, example, hasCompiler, hasJson, build }) => {
  const source = inProject('resources/players', language, example)

  test('is the snippet in its page of the manual', () => {
    expect(readFileSync(inProject(`docs/${language}.md`), 'utf8')).toContain(
      `\`\`\`${language}\n${readFileSync(source, 'utf8')}\`\`\``,
    )
  })

  test.skipIf(!hasCompiler || !hasJson)(
    'plays an export of the sample, with the player that came with it',
    async () => {
      const files = await exportSample(['tank.sprite.json', 'cave.map.json'], 'framefall', language)
      const game = temporaryFolder({ ...Object.fromEntries(files), [example]: readFileSync(source) })

      const [program, ...args] = build(join(game, example), game, game, { withJson: true })
      const lines = execFileSync(program, args, { cwd: game, encoding: 'utf8' }).trim().split(/\r?\n/)
      expect(lines).toEqual(expectedLines(game))
      expect(lines).toHaveLength(3)
    },
    180_000,
  )
})
