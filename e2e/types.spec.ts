import { cpSync, readFileSync } from 'node:fs'
import { FIXTURES } from '#testing/fixtures'
import { expect, test } from './app'
import { readJson } from './art'

test('instances store what differs, and follow a renamed field and enum value until that is undone', async ({
  launch,
  folder,
}) => {
  cpSync(FIXTURES, folder, { recursive: true })
  const typed = `${folder}/v2/typed`
  const app = await launch(typed)
  const fields = app.page.getByRole('region', { name: 'Fields' })
  const stored = (index) =>
    Object.fromEntries(
      (readJson(`${typed}/arena.map.json`).layers[0].objects[index].properties ?? []).map(({ name, value }) => [
        name,
        value,
      ]),
    )
  const blade = () => readFileSync(`${typed}/hero.sprite.json`, 'utf8').match(/"name":"blade".*"payload":(\{.*?\})/)[1]

  await app.open('arena.map.json')
  await app.page.getByRole('radio', { name: 'Objects', exact: true }).click()
  await app.button('slime').click()
  await expect(app.field('hp', fields)).toHaveValue('10')
  await app.type('hp', 999, fields)
  await app.type('title', '왕', fields)
  await app.button('Reset title').click()
  await app.save()
  expect(stored(0)).toEqual({ hp: 999 })

  await app.button('Edit the type “enemy”').click()
  await app.button('Facing').click()
  await app.type('Value name', 'east', app.page.getByRole('group', { name: 'right' }))
  await expect(app.tab('arena (unsaved)')).toBeVisible()
  await app.button('hit').click()
  await app.type('Field name', 'power', app.page.getByRole('group', { name: 'damage' }))
  await expect.poll(blade).toBe('{"power":3}')
  await app.press('Mod+Z')
  await expect.poll(blade).toBe('{"damage":3}')
  await app.save()
  expect(stored(1).facing).toBe('east')

  await app.press('Shift+F12')
  await app
    .button('attack › Frame 1', app.page.getByRole('navigation', { name: 'Uses' }))
    .first()
    .click()
  await expect(app.field('Notify name')).toHaveValue('swing')
  await expect(app.field('stunMs', fields)).toHaveValue('200')
  await expect(app.problems).toHaveText([])
})
