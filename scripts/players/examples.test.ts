import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { temporaryFolder } from '#testing/files'
import { compileAssembly, hasDotnet } from '#testing/players/dotnet'
import { expectedLines, runThrough } from '#testing/players/expectedLines'
import { exportSample } from '#testing/players/exportSample'
import { inProject } from '#testing/players/inProject'
import { TOOLCHAINS } from '#testing/players/toolchains'
import { join } from 'pathe'
import { describe, expect, test } from 'vitest'

test('the examples’ run would end elsewhere if slopes were walls', async () => {
  const level = JSON.parse(String(new Map(await exportSample(['cave.map.json'], 'framefall')).get('cave.json')))
  const walled = level.collision.map((row) => row.replace(/./g, (cell) => (level.legend[cell]?.floor ? '#' : cell)))
  expect(runThrough({ ...level, collision: walled })).not.toBe(runThrough(level))
})

test.skipIf(!hasDotnet)(
  'the C# player gives no warning in a new project, which is nullable',
  async () => {
    const game = temporaryFolder(Object.fromEntries(await exportSample(['tank.sprite.json'], 'framefall', 'csharp')))
    const compiled = compileAssembly(join(game, 'game.dll'), [join(game, 'Framefall.cs')], ['-t:library', '-nullable'])
    await expect(compiled).resolves.toBeUndefined()
  },
  600_000,
)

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
    expect(play()).toEqual(expectedLines(game))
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
