// The held-out rows of sheets.tsv were chosen by this rule, which never asks the slicer. Some tuning rows are older.
// 1. A repository is held out only if its owner has no tuning row.
// 2. The image is a PNG of up to 4096 px a side, and every file of the game states the same grid for it: a Tiled or LDtk
//    file, Phaser's load.spritesheet, or Godot's hframes and vframes or SpriteFrames. A single picture is one that
//    Phaser's load.image loads, that has no grid, and whose path and key do not say tile, sheet, atlas, font or map.
// 3. The cell is at least 8 px a side, at least two cells hold art, and no earlier row has the same pixels.
// 4. A row is proven when the game depends on that very cut. A sheet's frames are animated or picked by number. A map
//    separates neighbouring tiles of a tileset, along lines that do not all lie on a coarser grid.
// 5. A repository gives at most three proven rows and one unproven row of each kind, and two pictures: the first by the
//    SHA-1 of their paths.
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
