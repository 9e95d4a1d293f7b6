import weakMemoize from '@emotion/weak-memoize'
import { memoize } from 'es-toolkit'
import type { Asset } from '../workspace/assets'

/** The keys that type each of Hangul's final consonants from U+11A8 on, and each of its vowels from U+1161 on. */
const FINALS = 'ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ'
const VOWELS = 'ㅏ ㅐ ㅑ ㅒ ㅓ ㅔ ㅕ ㅖ ㅗ ㅗㅏ ㅗㅐ ㅗㅣ ㅛ ㅜ ㅜㅓ ㅜㅔ ㅜㅣ ㅠ ㅡ ㅡㅣ ㅣ'
const KEYSTROKES = new Map([...lettersFrom(0x11a8, FINALS), ...lettersFrom(0x1161, VOWELS)])
const VOWELS_AND_FINALS = /[\u1161-\u11c2]/g
const ACCENTS = /[\u0300-\u036f]/g
/** Two initials that an input method has joined into what would be one final, as ㅂ and ㅅ into ㅄ. */
const CLUSTERS = new Map(
  Array.from('ㄳㄵㄶㄺㄻㄼㄽㄾㄿㅀㅄ', (cluster, index) => [cluster, FINALS.match(/\S\S/g)?.[index] ?? '']),
)

/** A text in the two forms that a search looks in. */
interface Spelling {
  /** Hangul key by key, so that a syllable matches while it is being typed: 요, 용, 용ㅅ and 용사 all find 용사. */
  typed: string
  /** Each syllable as its first consonant, since ㅇㅅ is how Korean abbreviates 용사. */
  initials: string
}

const spellingOfName = weakMemoize(({ name }: Asset) => spell(name))

/**
 * Those that have every word in their name or in their folders below `root`, whatever its case and accents. The best
 * come first: a name that starts with a word, one that holds it, then the rest; and within each, documents.
 */
export function searchAssets(assets: Asset[], query: string, root: string): Asset[] {
  const words = wordsIn(query)
  const spellingOfFolder = memoize((folder: string) => spell(folder.slice(root.length)))
  const ranks: Asset[][] = [[], [], [], [], [], []]
  for (const asset of assets) {
    const name = spellingOfName(asset)
    const isFound = words.every((word) => {
      if (word.includes('/')) return `${spellingOfFolder(asset.folder).typed}/${name.typed}`.includes(word)
      return placeIn(name, word) >= 0 || placeIn(spellingOfFolder(asset.folder), word) >= 0
    })
    if (!isFound) continue
    const places = words.map((word) => placeIn(name, word))
    const closeness = places.includes(-1) ? 2 : places.includes(0) ? 0 : 1
    ranks[closeness * 2 + (asset.isDocument ? 0 : 1)]?.push(asset)
  }
  return ranks.flat()
}

/** Those whose names have the query's letters in order, with any others between: `hrun` finds `hero_run`. */
export function searchLoosely(assets: Asset[], query: string): Asset[] {
  const letters = Array.from(wordsIn(query).join(''))
  return assets.filter((asset) => {
    const { typed } = spellingOfName(asset)
    let next = 0
    return letters.every((letter) => (next = typed.indexOf(letter, next) + 1) > 0)
  })
}

function wordsIn(query: string): string[] {
  const separated = Array.from(query, (letter) => CLUSTERS.get(letter) ?? letter).join('')
  return spell(separated.replaceAll('\\', '/')).typed.match(/\S+/g) ?? []
}

function placeIn({ typed, initials }: Spelling, word: string): number {
  const place = typed.indexOf(word)
  return place >= 0 || initials === typed ? place : initials.indexOf(word)
}

function spell(text: string): Spelling {
  const letters = text.normalize('NFKD').toLowerCase().replace(ACCENTS, '')
  return {
    typed: letters.replace(VOWELS_AND_FINALS, (letter) => KEYSTROKES.get(letter) ?? letter),
    initials: letters.replace(VOWELS_AND_FINALS, ''),
  }
}

function lettersFrom(firstCode: number, keys: string): [string, string][] {
  return keys.split(' ').map((typed, index) => [String.fromCharCode(firstCode + index), typed.normalize('NFKD')])
}
