import { cpSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { median, percentile, SCRATCH, workload } from '../measure.mjs'
import { atMost, within } from '../results.mjs'
import { inWindow, settled } from '../window.mjs'

const FRAMES = 240
/** Of the roster's 4,000 files. */
const COPIES = 8

export function measure() {
  const folder = join(SCRATCH, 'many-files')
  mkdirSync(folder)
  writeFileSync(join(folder, 'framefall.json'), '{}')
  for (let copy = 0; copy < COPIES; copy++)
    cpSync(workload('roster', 10), join(folder, `pack${copy}`), { recursive: true })

  return inWindow([folder], async (page) => {
    await page.getByRole('treeitem').first().waitFor()
    const listedMs = await page.evaluate(() => performance.now())
    await settled(page)
    const idleMs = percentile(await scroll(page, 0), 0.95)

    const keysMs = []
    await page.getByRole('textbox', { name: 'Search files' }).focus()
    for (const letter of 'png 1') keysMs.push(await timeToType(page, letter))
    const results = [
      within(2000, 'list 32,000 files, from the page’s start', 'ms', listedMs),
      {
        ...within(50, 'a letter of a search of them', 'ms', median(keysMs)),
        note: `the first ${Math.round(keysMs[0])} ms`,
      },
    ]
    for (const view of ['list', 'thumbnails']) {
      if (view === 'thumbnails') await page.getByRole('button', { name: 'Browse thumbnails' }).click()
      await settled(page)
      const frames = await scroll(page, 20)
      const late = frames.filter((ms) => ms > 1.5 * idleMs).length
      const result = atMost(1.5, `scroll their ${view}, beside an idle frame`, 'ms', percentile(frames, 0.95), idleMs)
      results.push({ ...result, note: `${late} of ${FRAMES} late` })
    }
    return results
  })
}

/** The time from each frame to the next. */
function scroll(page, pixelsAFrame) {
  return page.getByLabel('Files', { exact: true }).evaluate(
    async (list, [step, frames]) => {
      const times = [await new Promise(requestAnimationFrame)]
      while (times.length <= frames) {
        list.scrollTop += step
        times.push(await new Promise(requestAnimationFrame))
      }
      return times.slice(1).map((time, index) => time - times[index])
    },
    [pixelsAFrame, FRAMES],
  )
}

/** Until the list has been made anew. */
function timeToType(page, letter) {
  return page.evaluate(async (text) => {
    const startMs = performance.now()
    document.execCommand('insertText', false, text)
    await new Promise((resolve) => setTimeout(resolve))
    return performance.now() - startMs
  }, letter)
}
