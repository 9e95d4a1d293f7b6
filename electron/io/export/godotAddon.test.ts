import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { beforeEach, expect, test, vi } from 'vitest'
import { MANIFEST } from '#testing/cli/exportFolders'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { swordsmanFiles } from '#testing/sprites/swordsman'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const SCENES = ['gem.sprite', 'hero.demo', 'hero.sprite', 'spark.sprite', 'sword.sprite'].map((name) => `${name}.tscn`)

function workspace(files = {}) {
  const root = temporaryFolder({ ...swordsmanFiles(), 'game/project.godot': '', ...files })
  async function send(out: string, flags = '') {
    const { json } = await framefall(root, `export ./hero.sprite.json --format godot --out ./${out} --json${flags}`)
    expect(json.errors).toEqual([])
    const scenes = readdirSync(join(root, out)).filter((name) => name.endsWith('.tscn'))
    return { scenes: scenes.sort(), warnings: json.warnings, hasCopy: existsSync(join(root, out, 'addons')) }
  }
  return { root, send }
}

test('without the addon there are no scenes, and a warning says how to get it', async () => {
  const warnings = expect.arrayContaining([expect.stringContaining('--runtime gdscript')])
  expect(await workspace().send('game')).toEqual({ scenes: [], warnings, hasCopy: false })
})

test('the scenes stay while the addon does, also where the manifest is lost', async () => {
  const { root, send } = workspace()
  const whole = { scenes: SCENES, warnings: [], hasCopy: true }
  expect(await send('game', ' --runtime gdscript')).toEqual(whole)
  expect(await send('game')).toEqual(whole)
  rmSync(join(root, 'game', MANIFEST))
  expect(await send('game')).toEqual(whole)
})

test('a scene that the user has built on is neither replaced nor in the way', async () => {
  const { root, send } = workspace()
  const scene = join(root, 'game/hero.sprite.tscn')
  await send('game', ' --runtime gdscript')
  writeFileSync(scene, 'mine')
  for (const flags of ['', ' --replace']) await send('game', flags)
  expect(readFileSync(scene, 'utf8')).toBe('mine')
})

test('a scene that was changed by hand stays, also where the manifest is lost', async () => {
  const { root, send } = workspace()
  const scene = join(root, 'game/hero.sprite.tscn')
  await send('game', ' --runtime gdscript')
  const changed = `${readFileSync(scene, 'utf8')}team = "red"\n`
  writeFileSync(scene, changed)
  rmSync(join(root, 'game', MANIFEST))
  for (const flags of ['', ' --replace']) await send('game', flags)
  expect(readFileSync(scene, 'utf8')).toBe(changed)
})

test('a Godot project gets one copy of the addon, not counting those that Godot ignores', async () => {
  const { send } = workspace({ 'game/old/.gdignore': '', 'game/old/addons/framefall/animator.gd': '' })
  expect(await send('game/art/a', ' --runtime gdscript')).toMatchObject({ hasCopy: true })
  expect(await send('game/b', ' --runtime gdscript')).toEqual({ scenes: SCENES, warnings: [], hasCopy: false })
  expect(await send('elsewhere', ' --runtime gdscript')).toMatchObject({ hasCopy: true })
})

test('a copy that the export does not write is named once it is out of date', async () => {
  const { root, send } = workspace()
  await send('game/a', ' --runtime gdscript')
  writeFileSync(join(root, 'game/a/addons/framefall/nodes/map.gd'), '# Older')
  const warnings = [expect.stringMatching(/a[/\\]addons[/\\]framefall: .*does not update it/)]
  expect(await send('game/b', ' --runtime gdscript')).toMatchObject({ warnings })
  rmSync(join(root, 'game/a/addons'), { recursive: true })
  expect(await send('game/b', ' --runtime gdscript')).toEqual({ scenes: SCENES, warnings: [], hasCopy: true })
})

test('an image’s import settings are written once, and are then Godot’s', async () => {
  const { root, send } = workspace()
  const settings = join(root, 'game/hero-0.png.import')
  await send('game', ' --runtime gdscript')
  expect(readFileSync(settings, 'utf8')).toContain('fix_alpha_border=false')
  writeFileSync(settings, 'theirs')
  await send('game', ' --runtime gdscript --replace')
  expect(readFileSync(settings, 'utf8')).toBe('theirs')
})
