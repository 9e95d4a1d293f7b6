import { createImage, pixelsOf } from '#shared/imaging/image'
import { importSource } from '#shared/pipeline/import/importSource'
import { serializeDocument } from '#shared/project/documents'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { expect, test } from './app'
import { readJson, writeFile } from './art'
import { previewPixels } from './preview'
import { showSlicesPage, workOnFrame } from './savedSprite'

test('a variant has its own colours and art, and follows its original’s unsaved work', async ({ launch, folder }) => {
  function paint(name: string, color: number) {
    const image = createImage(16, 8)
    pixelsOf(image).fill(color)
    return writeFile(`${folder}/${name}.png`, png(image))
  }
  const [hero, foe] = [`${folder}/hero.sprite.json`, `${folder}/foe.sprite.json`]
  const slicing = { cell: { width: 8, height: 8 }, colorKey: null }
  const [{ content }] = (await importSource(paint('hero', 0xff00ff00), host, slicing)).documents
  writeFile(hero, serializeDocument(content, hero))
  const app = await launch(hero)
  const { page } = app
  const colors = async () => Object.values((await previewPixels(app))?.pixels ?? {})

  await app.menu('Sprite', 'New variant')
  await app.type('In place of #00ff00', '#ff0000')
  await expect.poll(colors).toContain('255,0,0,255')

  await page.getByRole('button', { name: 'Follows hero' }).click()
  await expect.poll(colors).toContain('0,255,0,255')
  await workOnFrame(app, 1, 250)
  await app.tab('hero variant (unsaved)').click()
  await workOnFrame(app, 0, 40)
  const reset = page.getByRole('button', { name: 'Follow the original again in “all”' })
  await reset.click()
  await expect(reset).toHaveCount(0)

  await showSlicesPage(app)
  await app.willChoose(paint('orc', 0xffff0000))
  await page.getByRole('button', { name: 'Choose other art for hero.png' }).click()
  await expect.poll(colors).toContain('0,0,255,255')
  await app.save(foe)
  const [{ frames, notifies }] = readJson(foe).animations
  expect([frames.map(({ durationMs }) => durationMs), notifies.length]).toEqual([[undefined, 250], 1])
  await expect(app.problems).toHaveCount(0)
})
