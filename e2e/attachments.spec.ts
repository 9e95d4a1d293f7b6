import { createImage, pixelsOf } from '#shared/imaging/image'
import { importSource } from '#shared/pipeline/import/importSource'
import { serializeDocument } from '#shared/project/documents'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { expect, test } from './app'
import { blockSheet, writeFile } from './art'
import { previewPixels } from './preview'

test('a sprite that is opened alone shows an attachment from another folder, and follows its art', async ({
  launch,
  folder,
}) => {
  const [hero, sword, gem] = ['hero/hero', 'items/sword', 'gems/gem'].map((name) => `${folder}/${name}.sprite.json`)
  function paintSword(color: number) {
    const image = createImage(4, 4)
    pixelsOf(image).fill(color)
    return writeFile(`${folder}/art/sword.png`, png(image))
  }
  async function save(file: string, art: string, attached: string) {
    const [{ content }] = (await importSource(art, host)).documents
    for (const { poses } of content.animations[0].frames)
      poses[0].sockets = [{ id: 's', name: 'hand', x: 4, y: -4, angle: 0 }]
    writeFile(file, serializeDocument({ ...content, attachments: [{ socket: 'hand', file: attached }] }, file))
  }
  await save(hero, writeFile(`${folder}/hero/hero (16x16).png`, blockSheet(2)), sword)
  await save(sword, paintSword(0xff00ff00), gem)
  await save(gem, writeFile(`${folder}/gems/gem.png`, blockSheet(1)), hero)

  const app = await launch(hero)
  const colors = async () => Object.values((await previewPixels(app))?.pixels ?? {})
  await expect.poll(colors).toContain('0,255,0,255')
  paintSword(0xffff0000)
  await expect.poll(colors).toContain('0,0,255,255')
  await expect(app.problems).toHaveCount(0)
})
