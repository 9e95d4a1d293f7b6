import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { pixelsOf } from '#shared/imaging/image'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { rebuildFrames } from '#testing/formats/playback'
import { zipOf } from '#testing/formats/zip'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { expect, test } from '../app'
import { readJson, writeFile } from '../art'

test.skip(!hasCorpus, 'It zips a real frame folder: set FRAMEFALL_CORPUS.')

const MAGENTA = 0xffff00ff

function zipOfFolder(name: string) {
  const files = readdirSync(corpusPath('folders', name), { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.png'),
  )
  return zipOf(
    files.map((file) => ({ name: `${name}/${file}`, content: readFileSync(corpusPath('folders', name, file)) })),
  )
}

const imageIn = (file: string) => host.decodeImage(readFileSync(file), file)
/** What colour a transparent pixel has is of no account. */
const seenPixels = (image) => Array.from(pixelsOf(image), (pixel) => (pixel >>> 24 ? pixel : 0)).join()

async function exportedRun(folder: string) {
  const sprite = readJson(`${folder}/bomb-guy.json`)
  const images = await rebuildFrames(sprite, (page) => readFileSync(`${folder}/${page}`))
  const { notifies, directions } = sprite.animations.find(({ name }) => name === 'Run')
  const frames = directions[0].frames.map(({ image }) => seenPixels(images[image]))
  return { animations: sprite.animations.length, notifies, frames }
}

test('a zipped character gets footsteps, is repainted outside, and is exported again', async ({ launch, folder }) => {
  const zip = writeFile(`${folder}/bomb-guy.zip`, zipOfFolder('bomb-guy'))
  const art = `${folder}/bomb-guy`
  const app = await launch()
  const { page } = app
  const revealed = await app.electron.evaluateHandle(({ shell }) => {
    const paths: string[] = []
    shell.showItemInFolder = (path) => paths.push(path)
    return paths
  })
  const expectExport = async () =>
    expect(await exportedRun(`${art}/export`)).toEqual({
      animations: 11,
      notifies: [3, 10].map((frame) => ({ name: 'footstep', frame })),
      frames: await Promise.all(
        Array.from({ length: 14 }, (_, index) => imageIn(`${art}/2-Run/${index + 1}.png`).then(seenPixels)),
      ),
    })
  async function doubleClickUnder(frame: number) {
    const { x, y, width, height } = (await app.button(`Frame ${frame}`).boundingBox())!
    await page.mouse.dblclick(x + width / 2, y + height + 16)
  }

  await test.step('drop it on the welcome screen', async () => {
    await app.drop(zip)
    await expect(app.tab('bomb-guy')).toBeVisible()
    await expect(app.status).toHaveText('Unpacked 100 files.')
    await expect(app.problems).toHaveCount(0)
  })

  await test.step('add the footsteps, and export', async () => {
    await app.button('Run').click()
    await expect(page.getByRole('region', { name: 'Slices' }).getByText('2-Run')).toBeInViewport()
    await doubleClickUnder(3)
    await expect(app.field('Notify name')).toBeFocused()
    await page.keyboard.type('footstep\n')
    await doubleClickUnder(10)
    await expect(page.getByRole('region', { name: 'Events' })).toContainText('footstep')

    await app.press('Mod+E')
    await expect(app.button('Export', page.getByRole('dialog'))).toBeFocused()
    await app.press('Enter')
    await expect(app.status).toHaveText(/2 written/)
    await expectExport()
    await app.button('Show the folder').click()
    await expect.poll(() => revealed.jsonValue()).toEqual([`${art}/export`])
  })

  await test.step('find a frame’s file, repaint it, and export again', async () => {
    // It has no footstep. Work on a held frame is asked about when only one of its copies is repainted.
    await app.button('Frame 5').click({ button: 'right' })
    await page.getByRole('menuitem', { name: 'Show the frame’s file' }).click()
    const file = `${art}/2-Run/6.png`
    await expect.poll(() => revealed.jsonValue()).toContain(file)
    const image = await imageIn(file)
    // Outside the old outline, so that the trim changes too.
    pixelsOf(image).fill(MAGENTA, 0, image.width)
    writeFileSync(file, png(image))

    const before = readFileSync(`${art}/export/bomb-guy.json`, 'utf8')
    await app.press('Mod+E')
    await expect.poll(() => readFileSync(`${art}/export/bomb-guy.json`, 'utf8')).not.toBe(before)
    await expect(app.status).toHaveText(/2 written/)
    await expectExport()
    await expect(app.problems).toHaveCount(0)
  })

  await test.step('the same ZIP, dropped again, undoes nothing and doubles nothing', async () => {
    await app.drop(zip)
    await expect(app.problems).toHaveText([/6\.png differs from the archive, and was kept/])
    await app.press('Mod+E')
    await expect(app.status).toHaveText(/0 written/)
    await expect(app.button('Close bomb-guy')).toHaveCount(1)
    await expect.poll(() => existsSync(`${art}/bomb-guy`)).toBe(false)
  })
})
