import { distance } from 'fastest-levenshtein'
import { foldName } from '../base/names'

const SHORTEST_WITH_TYPO = 5

/** Pairs of names that are probably one name spelt two ways. */
export function lookAlikes(names: string[]): [string, string][] {
  const distinct = [...new Set(names)]
  return distinct.flatMap((name, index) =>
    distinct
      .slice(index + 1)
      .filter((other) => looksAlike(name, other))
      .map((other): [string, string] => [name, other]),
  )
}

function looksAlike(first: string, second: string): boolean {
  const [a, b] = [lettersOf(first), lettersOf(second)]
  if (a === b) return true
  // `hit1` and `hit2`, or `step_l` and `step_r`, are a family.
  if (familyOf(first) === familyOf(second)) return false
  const longest = Math.max(a.length, b.length)
  return isTransposed(a, b) ? longest >= 3 : longest >= SHORTEST_WITH_TYPO && distance(a, b) === 1
}

// Hangul is taken apart into the letters that were typed, so that one slip is one edit.
function lettersOf(name: string): string {
  return foldName(name)
    .replace(/[\s_.-]/g, '')
    .normalize('NFD')
}

function familyOf(name: string): string {
  return lettersOf(name.replace(/\d+|(?<=[\s_.-])\p{L}$|^\p{L}(?=[\s_.-])|(?<=\p{Ll})\p{Lu}$/gu, ''))
}

function isTransposed(a: string, b: string): boolean {
  const at = a.split('').findIndex((letter, index) => letter !== b[index])
  return at >= 0 && b === a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2)
}
