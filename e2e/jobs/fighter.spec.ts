import { copyFileSync, readdirSync } from 'node:fs'
import { join } from 'pathe'
import { drawn, png } from '#testing/images'
import { hasGodot, importProject, runInGodot } from '#testing/players/godot'
import { inProject } from '#testing/players/inProject'
import { loopingWav } from '#testing/sounds'
import { expect, test } from '../app'
import { writeFile } from '../art'

const CELL = 64
const SOLES_Y = 40
/** As packs are sold: a strip for each animation, with the figure in the middle of a roomy cell. */
const STRIPS = {
  Attack1: { frames: 7, blow: 4 },
  Attack2: { frames: 6, blow: 2 },
  Attack3: { frames: 8, blow: 4 },
  Death: { frames: 5 },
  Idle: { frames: 6 },
  Run: { frames: 8 },
  'Take hit': { frames: 3 },
}
const ATTACKS = ['Attack1', 'Attack2', 'Attack3'] as const

function strip({ frames, blow }: { frames: number; blow?: number }, sash: number) {
  function inkAt(column: number, y: number) {
    const [frame, x] = [Math.floor(column / CELL), (column % CELL) - CELL / 2]
    const top = 16 + (frame % 3)
    if (x >= -5 && x < 5 && y >= top && y < SOLES_Y) return y === 22 + sash || x === frame - 4 ? 'r' : 'b'
    return x >= 5 && x < (frame === blow ? 26 : 8) && y >= 26 && y < 29 ? 'w' : '.'
  }
  const row = (y: number) => Array.from({ length: frames * CELL }, (_, column) => inkAt(column, y)).join('')
  return png(drawn(...Array.from({ length: CELL }, (_, y) => row(y))))
}

test('a pack of strips becomes a fighter whose three-hit combo lands in Godot', async ({ launch, folder, scratch }) => {
  test.slow()
  const pack = join(scratch, 'Warrior')
  Object.entries(STRIPS).forEach(([name, each], index) => writeFile(`${pack}/Sprites/${name}.png`, strip(each, index)))
  writeFile(`${pack}/sword.wav`, loopingWav(200))
  writeFile(`${pack}/License.txt`, 'CC0')
  const app = await launch()
  const { page } = app
  const animations = page.getByRole('region', { name: 'Animations' })
  const role = (name: string) => page.getByRole('radio', { name, exact: true })
  const verdict = page.getByRole('status', { name: 'Verdict' })

  await test.step('drop the pack, stand him on the ground, and give him a graph', async () => {
    await app.drop(pack)
    await app.button('Stand it on the ground').click()
    await expect(app.button('Stand it on the ground')).toBeHidden()
    await app.menu('Animation', 'Make a platformer graph')
    await expect(app.status).toContainText('transitions')
  })

  await test.step('draw a hurt box for every animation', async () => {
    await app.button('Draw a box').click()
    await app.stroke('Preview', [
      [-5, -22],
      [5, 0],
    ])
    await role('Hurt').click()
    await expect(app.field('Box name')).toHaveValue('hurt')
    await app.button('Copy to all animations').click()
  })

  await test.step('give each attack its blow and its sound', async () => {
    for (const [index, attack] of ATTACKS.entries()) {
      const frame = app.button(`Frame ${STRIPS[attack].blow}`)
      await app.button(attack, animations).click()
      await frame.click()
      await app.press('B')
      await app.stroke('Preview', [
        [6, -16],
        [25, -8],
      ])
      if (index === 0) await role('Hit').click()
      await expect(app.field('Box name')).toHaveValue('hit')
      await app.type('Damage', 10 + index)
      await app.file('sword.wav').dragTo(frame)
      await expect(app.field('Notify name')).toHaveValue('sword')
    }
  })

  await test.step('see the combo drop, and mend it', async () => {
    await app.button('Frame data').click()
    await expect(verdict).toHaveText('“Attack2” drops by 301 ms')
    await app.button('Add the stun').click()
    await expect(verdict).toHaveText('Lands as a 3-hit combo')
  })

  await test.step('export, and be told what to open', async () => {
    const dialog = page.getByRole('dialog')
    await app.willChoose(join(folder, 'warrior'))
    await app.button('Export…').click()
    await app.select('Format', 'Godot 4', dialog)
    await app.button('Choose…', dialog).click()
    await expect(dialog.getByTitle(join(folder, 'warrior'))).toBeVisible()
    await expect(dialog).toContainText('open Warrior.demo.tscn and press F6')
    await app.button('Export', dialog).click()
    await expect(app.status).toContainText('Exported')
    await expect(app.problems).toHaveCount(0)
    expect(readdirSync(join(folder, 'warrior'))).toEqual(expect.arrayContaining(['addons', 'Warrior.sprite.tscn']))
  })

  test.skip(!hasGodot, 'Godot is absent: set FRAMEFALL_GODOT')
  copyFileSync(inProject('testing/godot/demo.gd'), join(folder, 'demo.gd'))
  await importProject(folder)
  // At 12 fps, so that the hits and the cancels fall between drawn frames.
  const flags = ['--fixed-fps', '12', '--', 'res://warrior/Warrior.demo.tscn']
  expect(JSON.parse(await runInGodot(folder, 'demo.gd', { flags }))).toEqual({
    played: [...ATTACKS, 'Idle', 'Run', 'Idle'],
    hits: ATTACKS.map((_, index) => ['Player', 'Opponent', 10 + index, index > 0]),
    flinches: 3,
    sounds: 3,
    soundsLeft: 0,
    soles: 0,
    isCrisp: true,
    ranLeft: true,
    labels: [expect.stringContaining('X: attack'), 'Hits: 3    Damage: 33'],
  })
})
