// The work that is no one document's, and has an undo of its own.

import { rmSync } from 'node:fs'
import { expect } from '../app'
import { writeFile } from '../art'
import { filesOf, NAMES } from '../pack'
import { inQuest } from './scenes'
import { SEEDS, STEPS, testAtRandom } from './seeds'
import { documentsIn, Watched } from './Watched'

for (const seed of SEEDS) {
  testAtRandom('pack review', seed, async ({ launch, folder, userOf }) => {
    for (const { name, content } of filesOf(NAMES)) writeFile(`${folder}/${name}`, content)
    const app = await launch(folder)
    const window = await Watched.over(app, folder)
    const review = app.page.getByRole('dialog', { name: /^Sprites found/ })
    const user = userOf(app, { avoided: /^(Save \d|Don’t save)/ })

    /** Gives the documents, and starts the review again without them. */
    async function saveAfter(steps: number, finish?: () => Promise<unknown>) {
      await review.waitFor()
      for (let step = 0; step < steps; step++) {
        if ((await app.page.locator('[role=dialog]').count()) === 0) await app.drop(folder)
        await user.step()
        await window.expectNoFault()
      }
      await window.settle()
      if ((await app.page.locator('[role=dialog]').count()) === 0) await app.drop(folder)
      await expect(async () => {
        if (!(await review.isVisible())) await app.press('Escape')
        await expect(review).toBeVisible({ timeout: 2000 })
      }).toPass()
      await finish?.()
      await review.getByRole('button', { name: /^Save \d/ }).click()
      await window.tabs.waitFor()
      await window.settle()
      const documents = documentsIn(folder)
      await app.press('Mod+W')
      for (const name in documents) rmSync(`${folder}/${name}`)
      await expect(app.page.getByRole('treeitem', { name: /sprite\.json$/ })).toHaveCount(0)
      await app.drop(folder)
      return documents
    }

    const first = await saveAfter(0)
    expect(await saveAfter(STEPS / 2, () => window.travel('Undo'))).toEqual(first)
    await saveAfter(STEPS / 2, () => review.getByRole('button', { name: /^Tick/ }).click())
    await window.expectNoFault()
  })

  testAtRandom('files', seed, async ({ launch, folder, userOf }) => {
    const app = await inQuest('quest.world.json')(launch, folder)
    const window = await Watched.over(app, folder)
    await window.tabs.waitFor()
    await window.settle()
    const first = documentsIn(folder)
    // A copy or a deletion is not undone, and may stand in the way of what is.
    const user = userOf(app, {
      favoured: '[data-panel-name=files]',
      closed: 'header, footer, main, aside, [role=separator], [data-panel-name]:not([data-panel-name=files])',
      avoided: /^(Copy|Duplicate|Move to the trash|Open|Add|New map|Browse thumbnails|Find|Search|Kind)/,
      keys: 'F2 F2 F2 Mod+x Mod+x Mod+v Mod+v Mod+z ArrowUp ArrowDown ArrowLeft ArrowRight Shift+ArrowDown'.split(' '),
      dragging: 50,
    })
    for (let step = 0; step < STEPS; step++) {
      await user.step()
      await window.expectNoFault()
    }
    await window.backOut()
    documentsIn(folder)

    const undo = app.page.getByRole('menuitem', { name: /^Undo the last move/, disabled: false })
    let undone = 0
    for (; ; undone++) {
      await app.page.getByRole('tree').focus()
      await app.page.getByRole('menubar').getByRole('menuitem', { name: 'Edit' }).click()
      await app.page.getByRole('menuitem', { name: /^Undo the last move/ }).waitFor()
      if ((await undo.count()) === 0) break
      expect(undone, 'Each undo succeeds').toBeLessThan(STEPS)
      await undo.click()
      await window.settle()
    }
    expect(documentsIn(folder)).toEqual(first)
    console.log(`files, seed ${seed}: ${STEPS} steps, ${undone} undone`)
  })
}
