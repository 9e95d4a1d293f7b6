// Electron's entry: it runs the real app, hands its page to a script of this folder, and prints what that returns.
// Playwright cannot drive these: it slows a launch, and its network log keeps every image in the page's process.
import { once } from 'node:events'
import { pathToFileURL } from 'node:url'
import { app } from 'electron'

const { main, script, plan } = JSON.parse(process.env.DRIVEN)
const { drive } = await import(`./${script}.mjs`)

async function run(page) {
  await once(page, 'dom-ready')
  console.log(JSON.stringify(await drive(page, plan)))
  app.exit()
}

app.once('web-contents-created', (_, page) => {
  run(page).catch((error) => {
    console.log(JSON.stringify({ error: String(error) }))
    app.exit()
  })
})
await import(pathToFileURL(main).href)
