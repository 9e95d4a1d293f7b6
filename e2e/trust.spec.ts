import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { serializeDocument } from '#shared/project/documents'
import { AWKWARD_NAMES } from '#testing/badInput/awkwardNames'
import { namedFixture } from '#testing/badInput/namedFixture'
import { expect, test } from './app'
import { readJson, writeFile } from './art'

test('the app asks nothing of the network, and cannot be made to', async ({ launch, folder, scratch }) => {
  let connections = 0
  const server = createServer((_, response) => response.end()).on('connection', () => connections++)
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const url = `http://127.0.0.1:${server.address().port}/`
  const app = await launch(`--log-net-log=${scratch}/net.json`)
  const requested = await app.electron.evaluateHandle(({ session }) => {
    const urls: string[] = []
    session.defaultSession.webRequest.onCompleted((request) => urls.push(request.url))
    session.defaultSession.webRequest.onErrorOccurred((request) => urls.push(request.url))
    return urls
  })

  await app.page.getByRole('button', { name: /sample/i }).click()
  await expect(app.tab('quest')).toBeVisible()
  await app.tab('cave').click()
  await app.drop(
    writeFile(
      `${folder}/remote.tmx`,
      `<!DOCTYPE map SYSTEM "${url}map.dtd">
      <map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
        <imagelayer name="sky"><image source="${url}sky.png"/></imagelayer>
      </map>`,
    ),
  )
  await expect(app.tab('remote')).toBeVisible()
  await expect.poll(() => requested.jsonValue()).toContainEqual(expect.stringContaining('sky.png'))
  expect((await requested.jsonValue()).filter((each) => !/^(framefall|file):/.test(each))).toEqual([])

  await expect(app.page.evaluate((address) => fetch(address), url)).rejects.toThrow('Failed to fetch')
  await expect(app.electron.evaluate(({ net }, address) => net.fetch(address), url)).rejects.toThrow(
    'BLOCKED_BY_CLIENT',
  )
  expect(connections).toBe(0)
  server.close()

  // Chromium's own record, from before the window opened. It is complete once the app has quit.
  const closed = app.electron.waitForEvent('close')
  await app.requestClose()
  await closed
  const { constants, events } = JSON.parse(readFileSync(`${scratch}/net.json`, 'utf8'))
  const names = new Map(Object.entries(constants.logEventTypes).map(([name, type]) => [type, name]))
  const happened = [...new Set(events.map(({ type }) => names.get(type)))]
  expect(happened.filter((name) => /^(TCP|UDP|HOST_RESOLVER|URL_REQUEST|PAC)_/.test(name))).toEqual([])
})

test('a file that a document names but that is not art stays unread by the page', async ({
  launch,
  folder,
  scratch,
}) => {
  const diary = writeFile(`${scratch}/private/diary.txt`, 'dear-diary')
  const layers = [diary, `${scratch}/private`].map((path) => `<imagelayer><image source="${path}"/></imagelayer>`)
  const map = `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">${layers.join('')}</map>`
  const app = await launch(folder, writeFile(`${folder}/gift.tmx`, map))
  await expect(app.tab('gift')).toBeVisible()
  await expect(app.problems.filter({ hasText: 'diary.txt' }).first()).toBeVisible()
  await expect(app.page.locator('body')).not.toContainText('dear-diary')

  for (const [name, argument, key] of [
    ['fingerprint', { file: diary }, 'app.notOpened'],
    ['listFiles', { folder: `${scratch}/private` }, 'app.notOpened'],
    ['listArchive', { folder, zip: diary, into: `${folder}/art` }, 'app.notOpened'],
    ['save', { file: `${scratch}/private/a.tileset.json`, text: '' }, 'app.notOpened'],
    ['importFile', { file: diary }, 'files.unknownSource'],
  ] as const) {
    const outcome = await app.page.evaluate((request) => window.framefall.call(-1, ...request), [name, argument])
    expect(outcome, `the call ${name}`).toMatchObject({ status: 'failed', problem: { key } })
  }
})

test('awkward names are shown, typed, saved and exported as the text that they are', async ({ launch, folder }) => {
  // Each document has the name in every place that takes one.
  const names = ['__proto__', '<b>a"b</b> $t(app.save) {{name}}', AWKWARD_NAMES.at(-1)]
  const files = names.flatMap((name, index) =>
    Object.entries(namedFixture(name)).map(([kind, { content }]) => {
      const file = `${folder}/${kind}${index}.${kind}.json`
      return writeFile(file, serializeDocument(content, file))
    }),
  )
  const app = await launch(...files)
  await expect(app.tab(`map${names.length - 1}`)).toBeVisible()
  for (const [index, name] of names.entries()) {
    for (const kind of ['map', 'sprite']) {
      await app.tab(`${kind}${index}`).click()
      await expect(app.page.getByText(name, { exact: true }).first()).toBeVisible()
      await expect(app.page.locator('b')).toHaveCount(0)
      expect(await app.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true)
    }
    // A warning quotes the animation that lost a picture.
    await expect(app.problems.filter({ hasText: `“${name} 1”` })).toBeVisible()
  }

  await app.press('F2')
  await app.type('Animation name', '../CON')
  await app.button('Discard', app.page.getByRole('region', { name: 'Set aside' })).click()
  await app.save()
  await app.export(`${folder}/out`)
  expect(readJson(`${folder}/out/sprite2.json`).animations[0].name).toBe('../CON')
})
