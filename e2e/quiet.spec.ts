import { serializeDocument } from '#shared/project/documents'
import { mapOf, rock } from '#testing/maps/lettered'
import { expect, test, type Framefall } from './app'
import { blockSheet, writeFile } from './art'

/** From its next load on, the page counts React's commits, what is drawn on canvases, and the frames that it asks for. */
async function count({ page }: Framefall) {
  await page.addInitScript(() => {
    const counts = (window.counts = { commits: 0, drawings: 0, requests: 0, mutations: 0 })
    window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
      supportsFiber: true,
      inject: () => 1,
      onCommitFiberRoot: () => counts.commits++,
    }
    function counted(owner, name, counter) {
      const original = owner[name]
      owner[name] = function (...args) {
        counts[counter]++
        return original.apply(this, args)
      }
      return original
    }
    // Konva clears a layer before each drawing of it.
    counted(CanvasRenderingContext2D.prototype, 'clearRect', 'drawings')
    const request = counted(window, 'requestAnimationFrame', 'requests')
    const changes = { subtree: true, attributes: true, childList: true, characterData: true }
    new MutationObserver(() => counts.mutations++).observe(document, changes)

    window.countsOver = async (frames, enough = { ms: Infinity }) => {
      const [before, startMs] = [{ ...counts }, performance.now()]
      const isEnough = () =>
        performance.now() - startMs >= enough.ms && counts.drawings - before.drawings >= enough.drawings
      for (let frame = 0; frame < frames && !isEnough(); frame++)
        await new Promise((resolve) => request.call(window, resolve))
      const added = Object.entries(counts).map(([name, total]) => [name, total - before[name]])
      return { ...Object.fromEntries(added), animations: document.getAnimations().length }
    }
  })
  await page.reload()
  await page.getByRole('menubar').waitFor()
  const over = (enough?: object) => page.evaluate((until) => window.countsOver(30, until), enough)
  expect(await page.evaluate(() => window.counts.commits)).toBeGreaterThan(0)
  return {
    // An event is a line in a log, which React renders. So it waits for a stretch between two, which slow frames must not lengthen.
    playsWithoutReact: () =>
      expect
        .poll(() => over({ ms: 500, drawings: 6 }).then(({ commits, drawings }) => [commits, drawings >= 6]))
        .toEqual([0, true]),
    // Whatever was under way may finish first.
    isIdle: () => expect.poll(over).toEqual({ commits: 0, drawings: 0, requests: 0, mutations: 0, animations: 0 }),
  }
}

test('a playing sprite renders no React for its frames, and a paused one draws nothing', async ({ launch, folder }) => {
  const app: Framefall = await launch(writeFile(`${folder}/hero (16x16).png`, blockSheet(12)))
  await app.button('Frame 11').waitFor()
  const { playsWithoutReact, isIdle } = await count(app)

  for (const page of ['Slices', 'Timing']) {
    await app.page.getByRole('radio', { name: page }).click()
    await app.page.mouse.move(0, 0)
    await playsWithoutReact()
  }
  await app.button('Pause').click()
  await app.page.mouse.move(0, 0)
  await isIdle()
})

test('a map draws nothing until it is played, and a running player renders no React', async ({ launch, folder }) => {
  const image = { file: writeFile(`${folder}/rock.png`, blockSheet(4)), width: 64, height: 16 }
  const rows = [...Array(7).fill('.'.repeat(16)), 'a'.repeat(16)]
  const map = mapOf(rows, { spawn: { x: 24, y: 112 }, body: { runSpeed: 20 } }, rock({ image }))
  const file = `${folder}/road.map.json`
  const app: Framefall = await launch(writeFile(file, serializeDocument(map, file)))
  await app.viewport('Map canvas').waitFor()
  const { playsWithoutReact, isIdle } = await count(app)
  await expect(app.viewport('Map canvas')).toHaveAttribute('data-camera')
  await isIdle()

  await app.press('Enter')
  await app.page.keyboard.down('d')
  await expect(app.page.getByLabel('Player position')).not.toHaveText('24, 112')
  await playsWithoutReact()

  await app.page.keyboard.up('d')
  await app.press('Escape')
  await isIdle()
})
