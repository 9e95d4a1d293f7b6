// Measures the slicer on the images of sheets.tsv, or fits its weights. See docs/slicing.md.
import { writeFileSync } from 'node:fs'
import { isDeepStrictEqual, parseArgs } from 'node:util'
import { guessSlicings } from '#shared/imaging/slicing/sliceSheet'
import { examplesFrom } from './examples.mjs'
import { fitWeights } from './fit.mjs'
import { listedSheets } from './sheets.mjs'

const options = { 'held-out': { type: 'boolean' }, fit: { type: 'boolean' } }
const { values, positionals } = parseArgs({ args: process.argv.slice(3), options, allowPositionals: true })
const [clones] = positionals
if (!clones) throw new Error('Usage: npm run bench:slicing -- FOLDER_OF_CLONES [--held-out | --fit]')

/** A guess is right when its cell, margin and spacing all are. The file's name gives no help. */
function judge({ image, grid }, tiles) {
  const guesses = guessSlicings(image, 'sheet.png', { tiles })
  const rank = guesses.findIndex((guess) => isDeepStrictEqual(guess.grid, grid))
  const [{ sure, colorKey }] = guesses
  return {
    first: rank === 0,
    'first three': rank >= 0 && rank < 3,
    sure,
    'sure yet wrong': sure && rank !== 0,
    keyed: colorKey !== undefined,
  }
}

function shares(verdicts) {
  const percent = (name) => `${((100 * verdicts.filter((each) => each[name]).length) / verdicts.length).toFixed(1)}%`
  return {
    images: verdicts.length,
    ...Object.fromEntries(Object.keys(verdicts[0]).map((name) => [name, percent(name)])),
  }
}

if (values.fit) {
  const weights = fitWeights(await examplesFrom(await listedSheets(clones, 'tuning')))
  writeFileSync('shared/imaging/slicing/weights.json', `${JSON.stringify(weights, null, 2)}\n`)
} else {
  const listed = await listedSheets(clones, values['held-out'] ? 'held-out' : 'tuning')
  const judged = (kind, tiles) => listed.filter((each) => each.kind === kind).map((each) => judge(each, tiles))
  const [sheets, tilesets] = [judged('sheet', false), judged('tileset', true)]
  console.table({
    sheets: shares(sheets),
    tilesets: shares(tilesets),
    both: shares([...sheets, ...tilesets]),
    'tilesets, without --tiles': shares(judged('tileset', false)),
    'single pictures': shares(judged('picture', false)),
  })
}
