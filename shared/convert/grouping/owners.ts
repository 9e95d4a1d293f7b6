import { groupBy } from '../../base/collections'
import { foldName } from '../../base/names'
import { angleInName, turnsSideways } from '../../sprite/angles'
import { namesACast, namesAState } from '../../sprite/stateNames'

interface OwnedRun {
  state: string
  owner?: string
  items: unknown[]
}

const RESTING = /idle|stand|walk|run|대기|걷기|달리기/i

/**
 * Parts a folder's runs into `orc_idle`, `orc_run` and `elf_idle`, `elf_run`. Beside a plain `idle`, such names are
 * one character's weapons or stances. In a folder such as `enemies`, the frames `bat_1` and `bat_2` are a character too.
 */
export function byOwner<Run extends OwnedRun>(runs: [Run, ...Run[]], folder: string): [Run, ...Run[]][] {
  const isCast = namesACast(folder)
  const states = runs.flatMap(({ state }) => splitAtState(state) ?? [])
  // `left_idle` and `up_idle` say which way, and not who.
  const areDirections =
    states.some(({ owner }) => turnsSideways(owner)) && states.every(({ owner }) => angleInName(owner) !== undefined)
  if (areDirections || states.some(({ owner }) => owner === '')) return [runs]
  const owners = [...groupBy(states, ({ owner }) => foldName(owner)).values()]
    .filter(
      (own) => isCast || (new Set(own.map(({ rest }) => rest)).size > 1 && own.some(({ rest }) => RESTING.test(rest))),
    )
    .map(([{ owner }]) => owner)
    .sort((a, b) => b.length - a.length)
  if (owners.length < 2 && !isCast) return [runs]

  const owned = runs.map((run): Run => {
    const owner = owners.find((each) => afterOwner(run.state, each) !== undefined)
    if (owner === undefined) return isCast && run.items.length > 1 ? { ...run, owner: run.state } : run
    const name = /\p{L}/u.test(owner) ? owner : `${folder}_${owner}`
    return { ...run, owner: name, state: afterOwner(run.state, owner) ?? run.state }
  })
  return [...groupBy(owned, ({ owner }) => owner).values()]
}

/** `run` for `orc_run` or `orcRun`. Undefined where the name is not the owner's, as `orchid` is not. */
export function afterOwner(name: string, owner: string): string | undefined {
  const rest = name.slice(owner.length)
  const isOwned = foldName(name).startsWith(foldName(owner)) && /^[\s_.-]+\S|^\p{Lu}/u.test(rest)
  return isOwned ? rest.replace(/^[\s_.-]+/, '') : undefined
}

/** `big_orc` and `run_left` for `big_orc_run_left`. Undefined if no word is a state. */
export function splitAtState(name: string): { owner: string; rest: string } | undefined {
  const word = [...name.matchAll(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+/gu)].find(([text]) => namesAState(text))
  return word && { owner: name.slice(0, word.index).replace(/[\s_.-]+$/, ''), rest: name.slice(word.index) }
}
