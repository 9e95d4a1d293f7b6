// Measures the slicer on the images of sheets.tsv, or fits its weights. See docs/accuracy.md.
import { writeFileSync } from 'node:fs'
import { isDeepStrictEqual, parseArgs } from 'node:util'
import { mapValues } from 'es-toolkit'
import { SURE } from '#shared/imaging/slicing/cuts'
import { guessSlicings } from '#shared/imaging/slicing/sliceSheet'
import { crossValidate, fitTo, foldsOf } from './crossValidate.mjs'
import { corpusExamples } from './examples.mjs'
import { listedSheets } from './sheets.mjs'

const options = { 'held-out': { type: 'boolean' }, names: { type: 'boolean' }, fit: { type: 'boolean' } }
const { values, positionals } = parseArgs({ args: process.argv.slice(3), options, allowPositionals: true })
const [clones] = positionals
if (!clones) throw new Error('Usage: npm run bench:slicing -- FOLDER_OF_CLONES [--held-out] [--names] [--fit]')

const THRESHOLDS = [0.9, 0.92, 0.94, 0.95, 0.96, 0.97, 0.98]

const isAsMeant = ({ kind, tiles }) => kind === 'sheet' || tiles
const GROUPS = {
  sheets: ({ kind, isProven }) => isProven && kind === 'sheet',
  tilesets: ({ tiles, isProven }) => isProven && tiles,
  both: (verdict) => verdict.isProven && isAsMeant(verdict),
  unproven: (verdict) => !verdict.isProven && isAsMeant(verdict),
  'proven and unproven': isAsMeant,
  'tilesets, without --tiles': ({ kind, tiles, isProven }) => isProven && kind === 'tileset' && !tiles,
  'single pictures': ({ kind }) => kind === 'picture',
}

/** A guess is right when its cell, margin and spacing all are. The file's name helps only with `--names`. */
function judge({ path, image, grid, kind, isProven }) {
  return (kind === 'tileset' ? [true, undefined] : [undefined]).map((tiles) => {
    const guesses = guessSlicings(image, values.names ? path : 'sheet.png', { tiles })
    const rank = guesses.findIndex((guess) => isDeepStrictEqual(guess.grid, grid))
    return { kind, isProven, tiles, rank, sure: guesses[0].sure }
  })
}

function shares(verdicts) {
  const percent = (counts) => `${((100 * verdicts.filter(counts).length) / verdicts.length).toFixed(1)}%`
  return {
    images: verdicts.length,
    first: percent(({ rank }) => rank === 0),
    'first three': percent(({ rank }) => rank >= 0 && rank < 3),
    sure: percent(({ sure }) => sure),
    'sure yet wrong': percent(({ sure, rank }) => sure && rank !== 0),
  }
}

const report = (verdicts) => console.table(mapValues(GROUPS, (belongs) => shares(verdicts.filter(belongs))))

const listed = await listedSheets(clones, values['held-out'] && !values.fit ? 'held-out' : 'tuning')
if (values.fit) {
  const [folds, corpus] = [foldsOf(listed), await corpusExamples()]
  writeFileSync('shared/imaging/slicing/weights.json', `${JSON.stringify(fitTo(folds, corpus), null, 2)}\n`)
  const verdicts = crossValidate(folds, corpus)
  const sureFrom = (threshold) => verdicts.map((verdict) => ({ ...verdict, sure: verdict.chance >= threshold }))
  report(sureFrom(SURE))
  console.table(THRESHOLDS.map((threshold) => ({ threshold, ...shares(sureFrom(threshold).filter(GROUPS.both)) })))
} else {
  report(listed.flatMap(judge))
}
