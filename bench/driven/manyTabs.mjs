import { has, inPage, until } from './page.mjs'

const BAR = '[aria-label="Open documents"]'

/** Gives the time from the start of the process until the tab in front plays, with every tab and file listed; and until all are read. */
export async function drive(page, { tabs }) {
  const hasAll = (selector, count) => document.querySelectorAll(selector).length === count
  await until(page, hasAll, `${BAR} > *`, tabs)
  await until(page, has, '[role=treeitem]')
  await until(page, () => {
    const art = document.querySelectorAll('[aria-label=Preview] canvas')[1]
    return art
      ?.getContext('2d')
      .getImageData(0, art.height / 2, art.width, 1)
      .data.some(Boolean)
  })
  const ms = performance.now()
  await until(page, hasAll, `${BAR} [aria-current]`, tabs)
  const allMs = performance.now()
  const titles = (selector) => Array.from(document.querySelectorAll(selector), ({ title }) => title)
  return { ms, allMs, opened: await inPage(page, titles, `${BAR} [aria-current]`) }
}
