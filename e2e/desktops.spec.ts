import { macMenu } from '../electron/main/macMenu'
import { expect, test, type Framefall } from './app'
import { blockSheet, writeFile } from './art'

async function openStrip(launch, folder) {
  const app: Framefall = await launch(writeFile(`${folder}/hero (16x16).png`, blockSheet(4)))
  await app.button('Frame 0').click()
  return { app, frames: app.page.getByRole('button', { name: /^Frame \d+$/ }) }
}

test("macOS's Edit menu acts on the document, or on the field that has the focus", async ({ launch, folder }) => {
  const { app, frames } = await openStrip(launch, folder)
  /** Only a Mac shows the menu, so what its item sends is handed to the page. */
  async function choose(id) {
    let event
    const { submenu } = macMenu((sent) => (event = sent), null)[1]
    submenu.find((item) => item.id === id).click(null, 'the focused window', {})
    await app.electron.evaluate(
      ({ BrowserWindow }, sent) => BrowserWindow.getAllWindows()[0].webContents.send('event', sent),
      event,
    )
  }

  await app.press('Backspace')
  await expect(frames).toHaveCount(3)
  await choose('undo')
  await expect(frames).toHaveCount(4)
  await choose('redo')
  await expect(frames).toHaveCount(3)

  const field = app.field('Default duration')
  await field.click()
  await app.press('End')
  await app.page.keyboard.type('7')
  await expect(field).toHaveValue('1007')
  await choose('undo')
  await expect(field).toHaveValue('100')
  await expect(frames).toHaveCount(3)
})

test('a key that AZERTY has behind Shift does what it does elsewhere', async ({ launch, folder }) => {
  const { app } = await openStrip(launch, folder)
  const devtools = await app.page.context().newCDPSession(app.page)
  const SHIFT = 8
  await devtools.send('Input.dispatchKeyEvent', { type: 'keyDown', key: '.', code: 'Comma', modifiers: SHIFT })
  await expect(app.button('Frame 1')).toHaveAttribute('aria-pressed', 'true')
})
