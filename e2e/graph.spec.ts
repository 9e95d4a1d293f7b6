import { serializeDocument } from '#shared/project/documents'
import { mapOf, rock } from '#testing/maps/lettered'
import { expect, test, type Framefall } from './app'
import { blockSheet, readJson, writeFile } from './art'

/** A folder of four frames for each animation. */
function writeKnight(folder: string) {
  const names = ['attack1', 'attack2', 'attack3', 'idle', 'run', 'wave']
  for (const name of names) {
    // In colours of its own, `wave` could be water.
    const index = names.indexOf(name === 'wave' ? 'idle' : name)
    for (const frame of [0, 1, 2, 3])
      writeFile(`${folder}/knight/${name}/${frame}.png`, blockSheet(1, 1, index * 4 + frame))
  }
  return `${folder}/knight`
}

function partsOf(app: Framefall) {
  const pane = app.page.getByRole('region', { name: 'Graph', exact: true })
  const list = app.page.getByRole('region', { name: 'Animations' })
  return {
    pane,
    rows: pane.getByRole('listitem'),
    log: app.page.getByRole('region', { name: 'Events' }),
    choose: (name: string) => app.button(name, list).click(),
    current: list.locator('[aria-current=true]'),
  }
}

test('a combo is three picks, which the table shows and the preview plays', async ({ launch, folder }) => {
  const app: Framefall = await launch(writeKnight(folder))
  const { pane, rows, log, choose, current } = partsOf(app)
  for (const [from, to] of [
    ['idle', 'attack1'],
    ['attack1', 'attack2'],
    ['attack2', 'attack3'],
  ]) {
    await choose(from)
    await app.select('Cancels into', to)
  }
  await expect(app.button('cancel on frames 2 to 3')).toBeVisible()
  await expect(app.page.getByRole('combobox', { name: 'Then play' })).toHaveText('idle')
  await expect(app.problems).toHaveText([/No transitions lead from “idle” to: run, wave/])
  await app.button('The game’s code plays these').click()
  await expect(app.problems).toHaveCount(0)

  await app.button('Show the graph').click()
  await app.button('Fire attack').click()
  await expect(log).toContainText('idle → attack1on attack')
  await expect(log).toContainText('attack1 → idleat the end')

  await app.button('Add a transition').click()
  await app.select('To', 'attack3')
  await app.page.getByRole('switch', { name: 'At the end' }).click()
  await app.select('Trigger', 'attack')
  await expect(app.problems).toHaveText([/Transition 5 \(idle → attack3\) is never taken: transition 1/])
  await rows.last().dragTo(rows.first(), { targetPosition: { x: 40, y: 2 } })
  await expect(app.problems.first()).toContainText('Transition 2 (idle → attack1)')
  await app.button('From').click()
  await app.page.getByRole('menuitemcheckbox', { name: 'Any' }).click()
  await app.press('Escape')
  await expect(rows.first()).toContainText('Any')
  await rows.first().click()
  await app.press('Delete')
  await expect(app.problems).toHaveCount(0)

  await app.page.getByRole('radio', { name: 'Diagram' }).click()
  await app.button('attack2', pane).click()
  await expect(current).toHaveAccessibleName('attack2')
  await app.type('Name of attack', 'slash')
  await app.save(`${folder}/knight.sprite.json`)
  await app.export(`${folder}/out`)
  expect(readJson(`${folder}/out/knight.json`).graph).toEqual({
    start: 'idle',
    parameters: {},
    triggers: { slash: { bufferMs: 150 } },
    transitions: [
      { from: ['idle'], to: 'attack1', trigger: 'slash' },
      { from: ['attack1'], to: 'attack2', trigger: 'slash', during: 'cancel' },
      { from: ['attack2'], to: 'attack3', trigger: 'slash', during: 'cancel' },
      { from: ['attack1', 'attack2', 'attack3'], to: 'idle', atEnd: true },
    ],
  })
})

test('one click makes the usual graph, which the preview and a map both play', async ({ launch, folder }) => {
  const app: Framefall = await launch(writeKnight(folder))
  const { log, choose, current } = partsOf(app)
  await app.menu('Animation', 'Make a top-down graph')
  await app.type('speed', 40)
  await expect(current).toHaveAccessibleName('run')
  await expect(log).toContainText('idle → runspeed > 0')
  await choose('attack3')
  await expect(app.button('Play the graph')).toHaveAttribute('aria-pressed', 'false')
  await choose('attack1')
  await app.select('Then play', 'wave')
  await app.save(`${folder}/knight.sprite.json`)

  const file = `${folder}/yard.map.json`
  const image = { file: writeFile(`${folder}/rock.png`, blockSheet(4)), width: 64, height: 16 }
  const parts = { body: { topDown: true }, spawn: { x: 16, y: 30 }, player: { sprite: `${folder}/knight.sprite.json` } }
  await app.drop(writeFile(file, serializeDocument(mapOf(['....', '....'], parts, rock({ image })), file)))
  await app.button('Play from the spawn').click()
  await expect(app.page.getByRole('list', { name: 'Keys' })).toContainText('Jattack')
  await app.press('j')
  await expect(app.page.getByLabel('Playing animation')).toHaveText('wave')
  await app.page.getByRole('radio', { name: 'Playtest' }).click()
  await app.field('Key for attack').press('q')
  await app.save()
  expect(readJson(file)).toMatchObject({ version: 2, player: { triggerKeys: { attack: 'KeyQ' } } })
})
