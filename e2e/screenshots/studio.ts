import { writeFileSync } from 'node:fs'
import { pngQuantize } from '@napi-rs/image'
import { join } from 'pathe'
import { expect, type Framefall } from '../app'

const IMAGES = join(import.meta.dirname, '../../docs/images')
const SIZE = { width: 1280, height: 720 }

/** To the size of the pictures. */
export async function resize(app: Framefall) {
  await app.electron.evaluate(
    ({ BrowserWindow }, { width, height }) => BrowserWindow.getAllWindows()[0].setContentSize(width, height),
    SIZE,
  )
  await app.page.waitForFunction(({ width, height }) => innerWidth === width && innerHeight === height, SIZE)
}

/** Opens the sample as a new user does. */
export async function openSample(app: Framefall) {
  await resize(app)
  await app.button('Open the sample').click()
  await expect(app.tab('quest')).toHaveAttribute('aria-current', 'true')
}

/** Opens one of the sample's documents, without the note above it. */
export async function openDocument(app: Framefall, file: string) {
  await app.file(file).dblclick()
  await expect(app.tab(file.split('.')[0])).toHaveAttribute('aria-current', 'true')
  await app.button('Dismiss', app.page.getByRole('note')).click()
}

export function showPage(app: Framefall, name: string) {
  return app.page.getByRole('radio', { name, exact: true }).click()
}

/** Writes `docs/images/NAME.png`, in 256 colours. */
export async function shoot(app: Framefall, name: string) {
  // No tooltip or brush under the pointer.
  await app.page.mouse.move(SIZE.width / 2, SIZE.height - 1)
  const picture = await app.page.screenshot({ scale: 'css', animations: 'disabled' })
  writeFileSync(join(IMAGES, `${name}.png`), await pngQuantize(picture, { colors: 256, minQuality: 0 }))
}
