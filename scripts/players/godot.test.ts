import { temporaryFolder } from '#testing/files'
import { hasGodot, PROJECT_SETTINGS, runInGodot } from '#testing/players/godot'
import { describe, expect, test } from 'vitest'

describe.skipIf(!hasGodot)('a script that is run in Godot', () => {
  function run(body: string, options = {}) {
    const script = `extends SceneTree\nfunc _init() -> void:\n\t${body}\n`
    return runInGodot(temporaryFolder({ 'project.godot': PROJECT_SETTINGS, 'main.gd': script }), 'main.gd', options)
  }

  test.each([false, true])('gives what it printed (drawing: %s)', async (draws) => {
    expect(await run('print(DisplayServer.get_name()); quit()', { draws })).toBe(draws ? 'X11\n' : 'headless\n')
  })

  test.each([
    ['an error that Godot would exit with 0 after', 'push_error("broken"); quit()', 'broken'],
    ['an error that Godot would hang after', 'var none: Node; none = null; none.get_name(); quit()', 'null value'],
    ['a warning', 'var unused := 1; quit()', 'never used'],
  ])('fails on %s', async (_, body, words) => {
    await expect(run(body)).rejects.toThrow(words)
  })
})
