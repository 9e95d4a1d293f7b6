import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { host } from '#testing/host'
import { gridOf } from '#testing/sheets/layOut'
import list from './sheets.tsv?raw'

/** The listed images of one split, from clones at `OWNER/NAME` in the folder. They are decoded once, into its `.decoded`. */
export async function listedSheets(clones, wanted) {
  mkdirSync(join(clones, '.decoded'), { recursive: true })
  const sheets = []
  for (const line of list.trim().split('\n').slice(1)) {
    const [repository, commit, path, width, height, margin, spacing, kind, proven, split] = line.split('\t')
    if (split !== wanted) continue
    const cached = join(clones, '.decoded', `${commit}-${path.replaceAll('/', '-')}`)
    if (!existsSync(cached)) {
      const bytes = execFileSync('git', ['-C', join(clones, repository), 'show', `${commit}:${path}`], {
        maxBuffer: 1e8,
      })
      writeFileSync(cached, serialize(await host.decodeImage(bytes, path)))
    }
    const decoded = deserialize(readFileSync(cached))
    const image = { ...decoded, data: decoded.data.slice() }
    const grid = gridOf(+width, +height, +margin, +spacing)
    sheets.push({ repository, path, kind, isProven: proven === 'yes', image, grid })
  }
  return sheets
}
