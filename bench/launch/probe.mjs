// Electron's entry for both contenders: it loads the contender's main file, and prints a line once its page is there.
import { pathToFileURL } from 'node:url'
import { app } from 'electron'

const { LAUNCH_MAIN, LAUNCH_AWAITS } = process.env

app.once('web-contents-created', (_, page) => {
  page.once('dom-ready', async () => {
    await page.mainFrame.executeJavaScript(LAUNCH_AWAITS)
    // The second callback comes when what was drawn before the first has been painted.
    await page.mainFrame.executeJavaScript(
      'new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))',
    )
    console.log('painted')
    // Chromium writes its caches a moment later.
    setTimeout(() => app.exit(), 500)
  })
})
await import(pathToFileURL(LAUNCH_MAIN).href)
