import { copyFileSync } from 'node:fs'
import { mergeTests } from '@playwright/test'
import { difference, intersection } from 'es-toolkit'
import { join } from 'pathe'
import { crop } from '#shared/imaging/image'
import { colorsOf } from '#shared/imaging/paletteSwap'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { listenToSounds } from '#testing/sounds'
import { test as withApp, expect } from '../app'
import { framefall } from '../cli'
import { test as withGame } from '../engines/game'
import { readPicture } from '../engines/pictures'
import { showPosePage } from '../preview'
import { animate, named } from '../savedSprite'

const test = mergeTests(withApp, withGame)

const ART = { knight: 'mailarmor', sword: 'sword1', spark: 'sparks' }
const ATTACKS = ['attack1', 'attack2', 'attack3']

const GAME = `
import { FramefallArena, FramefallSprite, loadSprite } from 'framefall/phaser'
import Phaser from 'phaser'

function preload() { loadSprite(this, 'knight', 'art/knight.json') }
function create() {
  const hero = new FramefallSprite(this, 24, 40, 'knight')
  const rival = new FramefallSprite(this, 42, 40, 'knight').setFlipX(true)
  new FramefallArena(this, [hero, rival]).on('hit', ({ damage, isCombo }) => console.log(damage, isCombo))
  this.input.keyboard.on('keydown-X', () => hero.graph.trigger('attack'))
}
new Phaser.Game({ width: 72, height: 48, pixelArt: true, fps: { smoothStep: false }, scene: { preload, create } })`

test.skip(!hasCorpus, 'The corpus is absent')

test('a three-hit combo drops, is mended, and lands in Phaser with its sword, spark and sound', async ({
  launch,
  folder,
  game,
}) => {
  test.slow()
  for (const [name, sheet] of Object.entries(ART)) {
    copyFileSync(corpusPath(`more-sheets/browserquest-1-${sheet}.png`), `${folder}/${name}.png`)
    expect(
      framefall('import', `${folder}/${name}.png`, '--grid', name === 'spark' ? '16x16' : '32x32', '-o', folder).status,
    ).toBe(0)
  }
  copyFileSync(corpusPath('sounds/16.ogg'), `${folder}/clang.ogg`)
  const app = await launch(folder)
  const { page } = app
  const choose = (name: string) => app.button(name, page.getByRole('region', { name: 'Animations' })).click()
  const verdict = page.getByRole('status', { name: 'Verdict' })

  await test.step('name the sword’s animations as the knight’s will be named', async () => {
    await app.open('sword.sprite.json')
    await animate(app, 'idle', '9-10')
    for (const name of ATTACKS) await animate(app, name, '0-4')
    await app.save()
  })

  await test.step('give the knight a hurt box and his sword', async () => {
    await app.open('knight.sprite.json')
    await animate(app, 'idle', '9-10')
    await animate(app, 'attack1', '0-4')
    await app.select('Duration unit', 'ticks')
    await app.button('Frame 2').click()
    await app.press('B')
    await app.stroke('Preview', [
      [-6, -24],
      [6, -4],
    ])
    await app.type('Box name', 'hurt')
    await app.button('Copy to all animations').click()
    await app.press('S')
    await app.stroke('Preview', [[0, 0]])
    await app.type('Socket name', 'hand')
    await app.button('Copy to all animations').click()
    await app.select('Sprite to show on this socket', 'sword')
  })

  await test.step('make one blow, with its sound and its spark', async () => {
    await app.press('B')
    await app.stroke('Preview', [
      [7, -22],
      [16, -8],
    ])
    await app.type('Box name', 'hit')
    for (const [field, value] of Object.entries({ Damage: 4, 'Hit-stop': 3, Stun: 19 })) await app.type(field, value)
    await app.dropOn(app.button('Frame 2'), `${folder}/clang.ogg`)
    await app.select('Sprite to play as an effect', 'spark')
  })

  await test.step('make three of it, the last one slower, and see the combo drop', async () => {
    for (const name of ATTACKS.slice(1)) {
      await app.button('Duplicate animation').click()
      await named(app, name, () => app.menu('Animation', 'Rename animation'))
    }
    await app.button('Frame 0').click()
    await app.type('Duration', 7)
    await app.menu('Animation', 'Make a platformer graph')
    await choose('attack2')
    await app.button('Frame data').click()
    await app.type('Distance', 18)
    await expect(verdict).toHaveText('“attack3” drops by 1 tick')
    await app.button('Keep as a test').click()
    await app.save()
    expect(framefall('check', folder)).toMatchObject({ status: 1, output: expect.stringMatching('drops by 1 tick') })
  })

  await test.step('mend it with a tick more of stun, and export', async () => {
    await app.button('Frame 2').click()
    await showPosePage(app)
    await app.button('hit', page.getByRole('complementary')).click()
    await app.type('Stun', 20)
    await expect(verdict).toHaveText('Combos: 3 hits')
    await app.save()
    expect(framefall('check', folder).status).toBe(0)
    await app.export(join(game.folder, 'art'), 'Phaser')
    await expect(app.problems).toHaveCount(0)
  })

  await game.page.addInitScript(listenToSounds)
  await game.start(GAME)
  await game.firstPicture()
  // A browser plays nothing before a press, and Phaser hears of its leave a moment later.
  await game.page.keyboard.press('a')
  await expect.poll(() => game.page.evaluate(() => navigator.userActivation.hasBeenActive)).toBe(true)
  await game.advance(16, 70)
  game.logged.length = 0
  // At 10 fps, so that no hit and no cancel falls on a drawn frame's time.
  const pictures = []
  for (let frame = 0; frame < 14; frame++) {
    if ([0, 3, 6].includes(frame)) await game.page.keyboard.press('x')
    pictures.push(await game.advance(100))
  }
  expect(game.logged).toEqual(['4 false', '4 true', '4 true'])
  expect(await game.page.evaluate(() => window.heard.length)).toBe(3)

  const [knight, sword, spark] = await Promise.all(
    Object.keys(ART).map(async (name) => colorsOf([await readPicture(`${folder}/${name}.png`)])),
  )
  const shows = (picture, colors) => intersection(colorsOf([picture]), colors).length > 0
  expect(pictures.every((picture) => shows(picture, difference(sword, knight)))).toBe(true)
  // The spark is as white as his eyes, and lower.
  const legs = pictures.map((picture) => crop(picture, { x: 16, y: 32, width: 14, height: 8 }))
  expect([0, 2].map((frame) => shows(legs[frame], spark))).toEqual([false, true])
})
