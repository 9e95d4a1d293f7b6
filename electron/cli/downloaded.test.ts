import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { EXPORT_FORMATS } from '#shared/formats/formats'
import { importSource } from '#shared/pipeline/import/importSource'
import { refreshDocument } from '#shared/pipeline/refresh/refreshDocument'
import { framefall } from '#testing/cli/run'
import { filesIn, temporaryFolder } from '#testing/files'
import { copyOfFixture } from '#testing/fixtures'
import { zipOf } from '#testing/formats/zip'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { ignoreInGit, listArchive } from '../io/unpack/keepArchive'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const SECRET = 'hunter2'
const tmx = (inside) =>
  `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">${inside}</map>`
const FRAMES = { a: { frame: { x: 0, y: 0, w: 1, h: 1 } } }

/** A download with every kind of link leading to `target`. Gives its folder and the sources in it. */
function downloadNaming(target: string) {
  const folder = copyOfFixture()
  const relinked = (name, links) => readFileSync(`${folder}/${name}`, 'utf8').replace(links, JSON.stringify(target))
  const sources = {
    'images.sprite.json': relinked('hero.sprite.json', /"art\/[^"]+"/g),
    'images.map.json': relinked('cave.map.json', /"art\/[^"]+"/g),
    'links.map.json': relinked('cave.map.json', /"\w+\.(sprite|tileset)\.json"/g),
    'exported/pages.json': relinked('exported/hero.json', /"[^"]+\.png"/g),
    'exported/world/chunks.json': relinked('exported/world/cave.json', /"cave\.chunks[^"]+"/g),
    'image.tmx': tmx(`<imagelayer><image source="${target}" width="8" height="8"/></imagelayer>`),
    'tileset.tmx': tmx(`<tileset firstgid="1" source="${target}"/>`),
    'template.tmx': tmx(`<objectgroup><object id="1" template="${target}"/></objectgroup>`),
    'entity.tmx': `<!DOCTYPE map [<!ENTITY e SYSTEM "${target}">]>${tmx('<properties><property name="a">&e;</property></properties>')}`,
    'page.json': JSON.stringify({ frames: FRAMES, meta: { image: target } }),
    'packs.json': JSON.stringify({ frames: FRAMES, meta: { image: 'art/sky.png', related_multi_packs: [target] } }),
  }
  for (const [name, text] of Object.entries(sources)) writeFileSync(`${folder}/${name}`, text)
  return { folder, sources: Object.keys(sources) }
}

/** All that exporting each source says and writes. */
async function exportAll(target: string, formats: readonly string[] = ['framefall']) {
  const { folder, sources } = downloadNaming(target)
  let said = ''
  mkdirSync(`${folder}/out`)
  for (const source of sources) {
    for (const format of source.startsWith('image') ? formats : ['framefall']) {
      const { stdout, stderr } = await framefall(
        folder,
        `export ./${source} --format ${format} -o ./out/${source}-${format}`,
      )
      said += stdout + stderr
    }
  }
  expect(said).not.toContain('went wrong inside')
  return said + Object.values(filesIn(`${folder}/out`, 'latin1')).join()
}

describe('a downloaded document', () => {
  test.each([
    ['key.png', `-----BEGIN KEY-----\n${SECRET}`, EXPORT_FORMATS],
    ['settings.json', `{ "frames": { "${SECRET}": 1 }, "token": "${SECRET}" }`],
    ['settings.xml', `<?xml version="1.0"?>\n<${SECRET}>&${SECRET};</other>`],
  ])('neither copies nor quotes %s', async (name, content, formats) => {
    const output = await exportAll(`${temporaryFolder({ [name]: content })}/${name}`, formats)
    expect(output).toContain(name)
    expect(output).not.toContain(SECRET)
  })

  test.skipIf(process.platform === 'win32')('does not wait on a pipe', async () => {
    const pipe = `${temporaryFolder()}/pipe.png`
    execFileSync('mkfifo', [pipe])
    expect(await exportAll(pipe)).toContain('pipe.png')
  })

  test.each(['//nas.invalid/art/a.png', '\\\\nas.invalid\\art\\a.png', '\\\\?\\UNC\\nas.invalid\\a.png'])(
    'cannot have %s looked for on the network',
    async (target) => {
      const { folder, sources } = downloadNaming(target)
      const asked = []
      const noting = (use) => (path) => (asked.push(path), host[use](path.startsWith(folder) ? path : `${folder}/gone`))
      const watched = {
        ...host,
        ...Object.fromEntries(['read', 'kindOf', 'listFiles', 'namesIn'].map((use) => [use, noting(use)])),
      }
      for (const source of sources) {
        const { documents } = await importSource(`${folder}/${source}`, watched).catch(() => ({ documents: [] }))
        for (const document of documents) await refreshDocument(document, watched)
      }
      expect(asked).toContainEqual(expect.stringContaining('nas.invalid'))
      expect(asked.filter((path) => /^[/\\]{2}/.test(path))).toEqual([])
    },
  )

  test.each(['/', '/home/artist', 'C:/Users/artist'])('cannot have all of %s searched for frames', async (path) => {
    const { documents } = await importSource(`${copyOfFixture()}/hero.sprite.json`, host)
    const [{ content }] = documents
    const sprite = { ...content, sources: content.sources.with(0, { ...content.sources[0], path }) }
    const listFiles = vi.fn<() => Promise<string[]>>(async () => [])
    const kindOf = async (each) => (each === path ? 'folder' : host.kindOf(each))
    const { problems } = await refreshDocument({ ...documents[0], content: sprite }, { ...host, kindOf, listFiles })
    expect([problems[0].key, listFiles.mock.calls]).toEqual(['trust.wholeDisk', []])
  })

  test('gets only the art out of an archive beyond its workspace', async () => {
    const zip = zipOf({ 'dot.png': png(drawn('r')), 'diary.txt': SECRET, 'diary.png': SECRET })
    const archives = [
      { zip: '../mine.zip', into: 'outer' },
      { zip: 'own.zip', into: 'inner' },
    ]
    const root = temporaryFolder({
      'game/framefall.json': JSON.stringify({ archives }),
      'mine.zip': zip,
      'game/own.zip': zip,
    })
    expect((await framefall(root, 'unpack ./game')).status).toBe(0)
    expect(Object.keys(filesIn(`${root}/game/outer`))).toEqual(['dot.png'])
    expect(Object.keys(filesIn(`${root}/game/inner`))).toHaveLength(3)
  })

  test.skipIf(process.platform === 'win32')('cannot lead a write out by a link that came with it', async () => {
    const before = { 'notes.txt': 'mine', 'settings.json': '{}' }
    const [folder, outside] = [copyOfFixture(), temporaryFolder(before)]
    mkdirSync(`${folder}/out`)
    symlinkSync(`${outside}/notes.txt`, `${folder}/out/hero.json`)
    symlinkSync(outside, `${folder}/out/cave.chunks`)
    symlinkSync(outside, `${folder}/out/extra`)
    symlinkSync(`${outside}/notes.txt`, `${folder}/out/.gitignore`)
    symlinkSync(`${outside}/settings.json`, `${folder}/out/framefall.json`)
    for (const line of ['export ./hero.sprite.json', 'export ./cave.map.json --chunk 8', 'import ./art/extra.zip']) {
      expect((await framefall(folder, `${line} -o ./out`)).stderr).toMatch(/error: .*(link|--allow-folder)/)
    }
    await expect(ignoreInGit(`${folder}/out`, `${folder}/out/art`)).rejects.toThrow('link')
    await expect(listArchive(`${folder}/out`, `${folder}/art/extra.zip`, `${folder}/out/art`)).rejects.toThrow('link')
    expect([filesIn(outside), existsSync(`${folder}/out/cave.json`)]).toEqual([before, false])
  })
})
