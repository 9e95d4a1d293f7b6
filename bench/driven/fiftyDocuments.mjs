import { setTimeout as sleep } from 'node:timers/promises'
import { has, inPage, megabytes, open, until } from './page.mjs'

/** Opens and closes the files, and gives the memory before and after. */
export async function drive(page, { warmUp, measured }) {
  page.debugger.attach()
  for (const file of warmUp) await openAndClose(page, file)
  const before = await memoryOf(page)
  for (const file of measured) await openAndClose(page, file)
  return { before, after: await memoryOf(page) }
}

async function openAndClose(page, file) {
  const press = (keyCode, ...modifiers) => {
    for (const type of ['keyDown', 'keyUp']) page.sendInputEvent({ type, keyCode, modifiers })
  }
  open(file)
  await until(page, has, '[aria-label=Preview] canvas, [aria-label="Map canvas"] canvas')
  // A sheet plays by itself.
  if (file.endsWith('.map.json')) press('Enter')
  await sleep(200)
  press('W', process.platform === 'darwin' ? 'meta' : 'control')
  while (await inPage(page, has, '[data-camera]')) await sleep(20)
}

async function memoryOf(page) {
  const ask = (command) => page.debugger.sendCommand(command)
  await ask('HeapProfiler.collectGarbage')
  // The workers collect theirs after a rest.
  await sleep(5000)
  await ask('HeapProfiler.collectGarbage')
  const { usedSize, backingStorageSize } = await ask('Runtime.getHeapUsage')
  const { nodes, jsEventListeners: listeners } = await ask('Memory.getDOMCounters')
  return { heap: (usedSize + backingStorageSize) / 2 ** 20, nodes, listeners, processes: megabytes() }
}
