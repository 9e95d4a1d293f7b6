import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { extname, join, relative } from 'pathe'
import { fileURLToPath } from 'node:url'

export const PROJECT = join(import.meta.dirname, '../..')

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript', '.png': 'image/png' }

// Our modules are found through package.json's `exports`, as a game's bundler finds them.
const ours = ['framefall/runtime', 'framefall/phaser', 'framefall/pixi'].map((name) => [
  name,
  `/project/${relative(PROJECT, fileURLToPath(import.meta.resolve(name)))}`,
])

/** Serves a game's folder on the loopback, with a page on which it can import the engines and Framefall by name. */
export async function serve(folder: string, packages: { phaser: string; pixi: string }) {
  const imports = {
    ...Object.fromEntries(ours),
    phaser: `/project/node_modules/${packages.phaser}/dist/phaser.esm.min.js`,
    'pixi.js': `/project/node_modules/${packages.pixi}/dist/pixi.min.mjs`,
  }
  const page = `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script><body>`
  const server = createServer((request, response) => {
    const path = join(decodeURIComponent(new URL(request.url!, 'http://localhost').pathname))
    if (path === '/') return void response.writeHead(200, { 'content-type': TYPES['.html'] }).end(page)
    const file = path.startsWith('/project/') ? join(PROJECT, path.slice('/project/'.length)) : join(folder, path)
    readFile(file).then(
      (bytes) => response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/json' }).end(bytes),
      () => response.writeHead(404).end(),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => server.close().closeAllConnections()
  return { url: `http://127.0.0.1:${server.address().port}/`, close }
}
