// Measures the guess at a map's collision against the code of the games in games.tsv. See docs/accuracy.md.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { plainValueOf } from '#shared/base/problems'
import { answerEdit } from '#shared/convert/tiled/collision/answers'
import { answeringBy } from '#shared/convert/tiled/collision/clues'
import { legendEntryOf } from '#shared/map/collisionKinds'
import { resolveCollision } from '#shared/map/compile/collision'
import { importSource } from '#shared/pipeline/import/importSource'
import { unmatchedAnswers } from '#shared/pipeline/import/collisionAnswers'
import { host } from '#testing/host'
import list from './games.tsv?raw'

const options = { 'held-out': { type: 'boolean' }, imports: { type: 'string' } }
const { values, positionals } = parseArgs({ args: process.argv.slice(3), options, allowPositionals: true })
const [clones] = positionals
if (!clones) throw new Error('Usage: npm run bench:collision -- FOLDER_OF_CLONES [--held-out] [--imports FOLDER]')

/** A map counts as right when this share of the cells that collide, in the game or in the guess, agree. */
const RIGHT = 0.95

/** The repository's files at that commit. The clone is at `OWNER/NAME`. */
function checkedOut(repository, commit) {
  const folder = join(clones, '.trees', commit)
  if (existsSync(folder)) return folder
  mkdirSync(folder, { recursive: true })
  const git = (args, input) => execFileSync('git', ['-C', join(clones, repository), ...args], { input, maxBuffer: 1e9 })
  const files = git(['ls-tree', '-rzl', commit]).toString().split('\0')
  // A partial clone lists files that it does not have, with no size.
  const wanted = files
    .flatMap((entry) => /\d\t(.*)$/.exec(entry)?.[1] ?? [])
    .filter((file) => /\.(tmx|tsx|tx|tsj|tiled-project|png|jpg|bmp)$/.test(file))
  execFileSync('tar', ['-x', '-C', folder], { input: git(['--literal-pathspecs', 'archive', commit, '--', ...wanted]) })
  return folder
}

async function mapIn(file) {
  const { documents } = await importSource(file, host)
  return documents.find(({ content }) => content.kind === 'map')
}

/** What the middle of a cell does to a body. */
function effectOf(kind) {
  const { rect: [left, top, right, bottom] = [0, 0, 1, 1], ladder, hazard, oneWay } = legendEntryOf(kind) ?? {}
  if (kind === 'empty' || left > 0.5 || right < 0.5 || top > 0.5 || bottom < 0.5) return 'empty'
  return ladder ? 'ladder' : hazard ? 'hazard' : oneWay || kind === 'oneWay' ? 'oneWay' : 'blocked'
}

function agreement(guessed, real) {
  const [{ bounds }, collisions] = [real, [guessed, real].map(resolveCollision)]
  let [same, all] = [0, 0]
  for (let y = bounds.y; y < bounds.y + bounds.height; y++) {
    for (let x = bounds.x; x < bounds.x + bounds.width; x++) {
      const [ours, theirs] = collisions.map((collision) => effectOf(collision.at(x, y)))
      if (ours === 'empty' && theirs === 'empty') continue
      all++
      if (ours === theirs) same++
    }
  }
  return same / all
}

/** Only what the labels name collides. Tile layers that they leave out do not, and other names say nothing. */
async function asInTheGame(document, labels) {
  const answers = Object.fromEntries(labels.split('; ').map((label) => label.split(/=(?=\w+$)/)))
  const [unmatched] = await unmatchedAnswers([document], host, answers)
  if (unmatched) throw new Error(`${document.name} has nothing called ${plainValueOf(unmatched, 'name')}`)
  const labelled = answeringBy(answers)
  const answering = (clue) => labelled(clue) ?? (clue.sort === 'tiles' || clue.sort === 'shapes' ? 'none' : 'auto')
  return answerEdit([document.content], answering)(document.content)
}

const rows = []
for (const line of list.trim().split('\n').slice(1)) {
  const [repository, commit, path, engine, view, split, labels] = line.split('\t')
  if (split !== (values['held-out'] ? 'held-out' : 'tuning')) continue
  const document = await mapIn(join(checkedOut(repository, commit), path))
  // Those that another version imported, as COMMIT.map.json.
  const guessed = values.imports ? await mapIn(join(values.imports, `${commit}.map.json`)) : document
  rows.push({ repository, engine, view, share: agreement(guessed.content, await asInTheGame(document, labels)) })
}
const percent = (share) => Math.round(100 * share)
console.table(rows.map(({ share, ...game }) => ({ ...game, '% of cells': percent(share) })))
const mean = rows.reduce((sum, { share }) => sum + share, 0) / rows.length
console.log(
  `${rows.filter(({ share }) => share >= RIGHT).length} of ${rows.length} maps right; ${percent(mean)}% of cells`,
)
