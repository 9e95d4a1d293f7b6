// Electron's entry: it runs the real app, opens and closes the files that it is given, and prints the memory before and after.
// Playwright cannot drive this, since its network log keeps every image in the page's process.
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { app } from 'electron'

const { main, warmUp, measured } = JSON.parse(process.env.MEMORY_PLAN)

app.once('web-contents-created', (_, page) => void drive(page))
await import(pathToFileURL(main).href)

async function drive(page) {
  await once(page, 'did-finish-load')
  page.debugger.attach()
  for (const file of warmUp) await openAndClose(page, file)
  const before = await memoryOf(page)
  for (const file of measured) await openAndClose(page, file)
  console.log(JSON.stringify({ before, after: await memoryOf(page) }))
  app.exit()
}

async function openAndClose(page, file) {
  const has = (selector) => page.executeJavaScript(`document.querySelector('${selector}') !== null`)
  const press = (keyCode, ...modifiers) => {
    for (const type of ['keyDown', 'keyUp']) page.sendInputEvent({ type, keyCode, modifiers })
  }
  app.emit('open-file', new Event('open-file'), file)
  while (!(await has('[aria-label=Preview] canvas, [aria-label="Map canvas"] canvas'))) await sleep(20)
  // A sheet plays by itself.
  if (file.endsWith('.tmj')) press('Enter')
  await sleep(200)
  press('W', process.platform === 'darwin' ? 'meta' : 'control')
  while (await has('[data-camera]')) await sleep(20)
}

async function memoryOf(page) {
  const ask = (command) => page.debugger.sendCommand(command)
  await ask('HeapProfiler.collectGarbage')
  // The workers collect theirs after a rest.
  await sleep(5000)
  await ask('HeapProfiler.collectGarbage')
  const { usedSize, backingStorageSize } = await ask('Runtime.getHeapUsage')
  const { nodes, jsEventListeners: listeners } = await ask('Memory.getDOMCounters')
  const kilobytes = app.getAppMetrics().reduce((total, { memory }) => total + memory.workingSetSize, 0)
  return { heap: (usedSize + backingStorageSize) / 2 ** 20, nodes, listeners, processes: kilobytes / 1024 }
}
