import iconv from 'iconv-lite'
import { expect, it } from 'vitest'
import { framefall } from '#testing/cli/run'
import { filesIn, temporaryFolder } from '#testing/files'
import { zipOf } from '#testing/formats/zip'

const zipIn = (encoding: string, names: string[]) =>
  zipOf(names.map((name) => ({ name: iconv.encode(name, encoding) })))
const GERMAN = ['Bäume.png', 'Tür.png']

async function unpack(root: string, ...args: string[]) {
  const { status, stderr } = await framefall(root, ['unpack', ...args])
  return { status, stderr, names: status === 0 ? Object.keys(filesIn(`${root}/out`)).sort() : [] }
}

it.each([
  ['CP932', ['勇者/歩き_1.png', '表情_1.png', 'ポーション.png']],
  ['CP949', ['용사/걷기_1.png', '용사/대기/1.png', '슬라임/공격.png', '배경/하늘.png']],
  ['GBK', ['角色/行走_1.png', '角色/攻击_1.png', '背景/天空.png', '敌人/史莱姆.png']],
  ['BIG5', ['角色/行走_1.png', '角色/攻擊_1.png', '背景/天空.png', '敵人/史萊姆.png']],
])('guesses %s names without a word', async (encoding, names) => {
  const root = temporaryFolder({ 'a.zip': zipIn(encoding, names) })
  expect(await unpack(root, './a.zip', '-o', './out')).toEqual({ status: 0, stderr: '', names: names.toSorted() })
})

it('reads doubtful names as Korean, names --encoding, and puts them right with it', async () => {
  const root = temporaryFolder({ 'a.zip': zipIn('CP850', GERMAN) })
  const guessed = await unpack(root, './a.zip', '-o', './out')
  expect(guessed.names).toEqual(GERMAN.map((name) => iconv.decode(iconv.encode(name, 'CP850'), 'CP949')))
  expect(guessed.stderr).toMatch(/--encoding.*CP850 “Bäume.png”/)
  const given = await unpack(root, './a.zip', '-o', './out', '--encoding', 'cp850', '--update')
  expect(given).toEqual({ status: 0, stderr: '', names: GERMAN })
})

it('reads Korean names with a rare syllable as Korean', async () => {
  const names = ['나무/햏', '몬스터/기사', '하늘/드래곤', '물약/늑대'].flatMap((name) => [
    `${name}_1.png`,
    `${name}_2.png`,
  ])
  const root = temporaryFolder({ 'a.zip': zipIn('CP949', names) })
  expect((await unpack(root, './a.zip', '-o', './out')).names).toEqual(names.toSorted())
})

it('takes the encoding from framefall.json', async () => {
  const archives = [{ zip: 'a.zip', into: 'out', encoding: 'CP866' }]
  const root = temporaryFolder({
    'a.zip': zipIn('CP866', ['герой/бег.png']),
    'framefall.json': JSON.stringify({ archives }),
  })
  expect(await unpack(root, './')).toEqual({ status: 0, stderr: '', names: ['герой/бег.png'] })
})

it.each([
  ['KLINGON', 'not a code page'],
  ['base64', 'not a code page'],
  ['UTF-8', 'not in UTF-8'],
])('refuses --encoding %s', async (encoding, cause) => {
  const root = temporaryFolder({ 'a.zip': zipIn('CP850', GERMAN) })
  const refused = await unpack(root, './a.zip', '-o', './out', '--encoding', encoding)
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) })
})
