import { existsSync, rmSync, symlinkSync } from 'node:fs'
import { Readable } from 'node:stream'
import { join } from 'pathe'
import { beforeEach, expect, test, vi } from 'vitest'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { zipOf } from '#testing/formats/zip'
import { run } from './run'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const workspace = (name, into) => ({
  [`${name}/framefall.json`]: JSON.stringify({ archives: [{ zip: 'art.zip', into }] }),
  [`${name}/art.zip`]: zipOf({ x: '1' }),
})

async function unpackTyping(folder, typed) {
  let asked = ''
  const status = await run(['unpack', folder], {
    stdin: Object.assign(Readable.from([typed]), { isTTY: true }),
    stdout: { write: () => true },
    stderr: { write: (text) => (asked += text), isTTY: true },
  })
  return { status, asked }
}

test.each(['unpack ./game', 'export ./game -o ./out', 'import ./game -o ./out', 'check ./game', 'reach ./game'])(
  'with nobody to ask, `%s` writes nothing outside the workspace and names the flag',
  async (line) => {
    const root = temporaryFolder(workspace('game', '../art'))
    const { status, stderr } = await framefall(root, line)
    expect([status, existsSync(join(root, 'art'))]).toEqual([1, false])
    expect(stderr).toContain(`--allow-folder "${root}/art"`)
  },
)

test('the flag allows that folder, for that workspace, from then on', async () => {
  const root = temporaryFolder({ ...workspace('game', '../art/a'), ...workspace('other', '../art/a') })
  expect((await framefall(root, 'unpack ./game --allow-folder ./elsewhere')).status).toBe(1)
  expect((await framefall(root, 'unpack ./game --allow-folder ./art')).status).toBe(0)
  rmSync(join(root, 'art/a/x'))
  expect((await framefall(root, 'unpack ./other')).status).toBe(1)
  expect((await framefall(root, 'unpack ./game --json')).json.written).toEqual([join(root, 'art/a/x')])
})

test('a terminal asks until the answer is yes', async () => {
  const game = join(temporaryFolder(workspace('game', '../art')), 'game')
  const question = expect.stringContaining('[y/N]')
  for (const typed of ['n\n', '\n', '']) expect(await unpackTyping(game, typed)).toEqual({ status: 1, asked: question })
  expect(existsSync(join(game, '../art'))).toBe(false)
  expect(await unpackTyping(game, 'y\n')).toEqual({ status: 0, asked: question })
  expect(await unpackTyping(game, '')).toEqual({ status: 0, asked: expect.not.stringContaining('[y/N]') })
})

test.skipIf(process.platform === 'win32')('the answer is about where a link leads, not about its name', async () => {
  const root = temporaryFolder({ ...workspace('game', 'art'), 'first/.keep': '', 'second/.keep': '' })
  symlinkSync(join(root, 'first'), join(root, 'game/art'))
  expect((await unpackTyping(join(root, 'game'), 'y\n')).asked).toContain(join(root, 'first'))
  rmSync(join(root, 'game/art'))
  symlinkSync(join(root, 'second'), join(root, 'game/art'))
  expect((await framefall(root, 'unpack ./game')).status).toBe(1)
  expect([existsSync(join(root, 'first/x')), existsSync(join(root, 'second/x'))]).toEqual([true, false])
})
