// Whatever is done in an editor, each state can be saved, undo gives back the first bytes, and redo the last.

import { expect } from '../app'
import { kill } from '../crash'
import { SEEDS, STEPS, testAtRandom } from './seeds'
import { SCENES } from './scenes'
import { documentsIn, Watched } from './Watched'

const STEPS_BETWEEN_SHOWS = 40
/** Recovery copies are a second behind. */
const KEPT_AFTER_MS = 1500

for (const seed of SEEDS) {
  for (const [name, scene] of Object.entries(SCENES)) {
    testAtRandom(name, seed, async ({ launch, folder, userOf }) => {
      const app = await scene.open(launch, folder)
      let window = await Watched.over(app, folder)
      const front = window.tabs.and(app.page.locator('[aria-current=true]'))
      await front.waitFor()
      const home = window.tabs.nth(
        await front.evaluate((tab) => [...tab.closest('nav').children].indexOf(tab.parentNode)),
      )
      await window.saveAll()
      await app.save()
      await window.settle()
      const first = documentsIn(folder)

      const user = userOf(app, { favoured: scene.favoured ?? 'main' })
      async function goHome() {
        await window.backOut()
        await home.click()
      }
      for (let step = 0; step < STEPS; step++) {
        const isDue = step % STEPS_BETWEEN_SHOWS === 0
        if (isDue || (await home.getAttribute('aria-current')) !== 'true') await goHome()
        if (isDue) await scene.show?.(app)
        await user.step()
        await window.expectNoFault()
      }
      await goHome()

      await window.travelInEveryTab('Redo')
      await window.saveAll()
      const last = documentsIn(folder)
      const undone = await window.travelInEveryTab('Undo', async () => {
        await app.press('Mod+S')
        await window.settle()
        documentsIn(folder)
      })
      await window.saveAll()
      const back = documentsIn(folder)
      for (const file in first) expect.soft(back[file], `${file}, undone`).toBe(first[file])

      await window.travelInEveryTab('Redo')
      // Every other run is killed with all of its work unsaved.
      if (seed % 2 === 1) {
        await app.page.waitForTimeout(KEPT_AFTER_MS)
        await window.settle()
        await kill(app)
        const again = await launch()
        window = await Watched.over(again, folder)
        await window.tabs.first().waitFor()
        await window.backOut()
      }
      await window.saveAll()
      const redone = documentsIn(folder)
      for (const file in last) expect.soft(redone[file], `${file}, redone`).toBe(last[file])
      console.log(`${name}, seed ${seed}: ${STEPS} steps, ${undone} undone`)
    })
  }
}
