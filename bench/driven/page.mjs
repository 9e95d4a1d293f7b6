import { setTimeout as sleep } from 'node:timers/promises'
import { app } from 'electron'

/** Runs a function in the page, with arguments that JSON can carry. */
export function inPage(page, work, ...values) {
  return page.mainFrame.executeJavaScript(`(${work})(...${JSON.stringify(values)})`)
}

export async function until(page, holds, ...values) {
  while (!(await inPage(page, holds, ...values))) await sleep(20)
}

export const has = (selector) => document.querySelector(selector) !== null

export function open(file) {
  app.emit('open-file', new Event('open-file'), file)
}

/** Of all the app's processes. */
export function megabytes() {
  return app.getAppMetrics().reduce((total, { memory }) => total + memory.workingSetSize, 0) / 1024
}
