import { createHash } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { range } from 'es-toolkit'
import { offeredCuts, weighCuts, withMapGrids } from '#shared/imaging/slicing/cuts'
import { listedExamples, madeUpExamples } from './examples.mjs'
import { fitWeights } from './fit.mjs'

const FOLDS = 5

/** The examples in folds. All that comes from one owner's repositories, made-up sheets included, is in one fold. */
export function foldsOf(listed) {
  const foldOf = ({ repository }) =>
    createHash('sha1').update(repository.split('/')[0].toLowerCase()).digest()[1] % FOLDS
  return range(FOLDS).map((fold) => {
    const sheets = listed.filter((sheet) => foldOf(sheet) === fold)
    return { real: listedExamples(sheets), madeUp: madeUpExamples(sheets, fold) }
  })
}

export function fitTo(folds, corpus) {
  return fitWeights([...corpus, ...folds.flatMap(({ real, madeUp }) => [...real, ...madeUp])])
}

/** For each real example, by weights fitted to the other folds: the right cut's rank, and the first cut's chance. */
export function crossValidate(folds, corpus) {
  return folds.flatMap((fold) => {
    const weights = fitTo(
      folds.filter((other) => other !== fold),
      corpus,
    )
    return fold.real.map(({ kind, isProven, tiles, truth, cuts }) => {
      const weighed = weighCuts(cuts, weights)
      const offered = offeredCuts(tiles ? withMapGrids(weighed) : weighed, false)
      const rank = offered.findIndex(({ cut }) => isDeepStrictEqual(cut, truth))
      return { kind, isProven, tiles, rank, chance: offered[0]?.chance ?? 0 }
    })
  })
}
