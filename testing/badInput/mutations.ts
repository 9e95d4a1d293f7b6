import fc from 'fast-check'

const NUMBERS =
  '0 1 -1 2 3 0.5 -0.5 1e-9 255 256 1025 65535 65537 524288 2147483648 4294967295 4294967296 1e15 1e308 -1e308 1e999'.split(
    ' ',
  )
const TEXTS = [
  '',
  ' ',
  '.',
  '..',
  '/',
  '__proto__',
  'constructor',
  '1',
  '-1',
  'NaN',
  '#12',
  '0x',
  '1:1023,2047xyd',
  '.*99',
  '9:0,0',
  '한',
]
const VALUES = ['null', 'true', 'false', '[]', '{}', '[[]]', '[null]', '[{}]', '""', '0', '"0"']

const NUMBER = /(?<![\w#.])-?\d+(\.\d+)?/g
const QUOTED = /(?<=[:=[,]\s*")[^"\n]*(?="(?!:))/g
const ATTRIBUTE = /\s\w+="[^"]*"/g
const ELEMENT = /<\w+[^<>]*\/>|<(\w+)[^<>]*>[^]*?<\/\1>/g

const pick = <Item>(items: Item[], choice: number) => items[choice % items.length]

function replaceOne(text: string, pattern: RegExp, at: number, replace: (old: string) => string) {
  const match = pick([...text.matchAll(pattern)], at)
  return match ? text.slice(0, match.index) + replace(match[0]) + text.slice(match.index + match[0].length) : text
}

/** Drops, repeats or replaces one value anywhere in the tree. */
function editTree(text: string, at: number, choice: number) {
  const places: [object, string][] = []
  const json = JSON.parse(text, function (key, value) {
    if (key !== '') places.push([this, key])
    return value
  })
  const [owner, key] = pick(places, at)
  const other = pick(places, choice >> 2)
  if (choice % 4 === 0) owner[key] = JSON.parse(pick(VALUES, choice >> 2))
  else if (choice % 4 === 1) owner[key] = structuredClone(other[0][other[1]])
  else if (Array.isArray(owner)) owner.splice(Number(key), 1, ...(choice % 4 === 2 ? [] : [owner[key], owner[key]]))
  else delete owner[key]
  return JSON.stringify(json, null, 1)
}

type Edit = (text: string, at: number, choice: number) => string

const ANY_TEXT: Edit[] = [
  (text, at, choice) => replaceOne(text, NUMBER, at, () => pick(NUMBERS, choice)),
  (text, at, choice) => replaceOne(text, NUMBER, at, () => pick(NUMBERS, choice)),
  (text, at, choice) => replaceOne(text, QUOTED, at, () => pick(TEXTS, choice)),
  (text, at, choice) => replaceOne(text, QUOTED, at, () => pick(text.match(QUOTED) ?? [''], choice)),
]
const XML: Edit[] = [
  (text, at) => replaceOne(text, ATTRIBUTE, at, () => ''),
  (text, at, choice) => replaceOne(text, /<\w+[^<>]*\/>/g, at, (old) => old.repeat((choice % 2) * 2)),
  (text, at, choice) =>
    replaceOne(text, /(?<=>)/g, at, () => pick(text.slice(text.indexOf('\n ')).match(ELEMENT) ?? [''], choice)),
]

const choice = fc.noBias(fc.nat(2 ** 30))
const cutShort = (bytes: Uint8Array) => choice.map((at) => bytes.subarray(0, at % bytes.length))

/** Mostly well-formed text with wrong values, since random bytes seldom get past the syntax. */
export function mutatedText(bytes: Buffer) {
  const original = bytes.toString()
  const edits = original.startsWith('<') ? [...ANY_TEXT, ...XML] : [...ANY_TEXT, editTree, editTree]
  const edited = fc.array(fc.tuple(choice, choice, choice), { minLength: 1, maxLength: 3 }).map((steps) => {
    // The tree's edits come first, while the text is certain to parse.
    const chosen = steps.map(([edit, ...rest]) => [pick(edits, edit), ...rest] as const)
    const ordered = chosen.toSorted(([a], [b]) => Number(b === editTree) - Number(a === editTree))
    return Buffer.from(ordered.reduce((text, [edit, at, choice]) => edit(text, at, choice), original))
  })
  return fc.oneof({ arbitrary: edited, weight: 14 }, damaged(bytes), cutShort(bytes))
}

/** Besides single bytes, it sets whole fields to the values that sizes and counts go wrong at. */
export function mutatedBytes(bytes: Buffer) {
  const field = fc.tuple(
    choice,
    fc.constantFrom([0, 0], [1, 0], [255, 255], [255, 255, 255, 255], [255, 255, 255, 127]),
  )
  const extreme = field.map(([at, value]) => {
    const copy = Uint8Array.from(bytes)
    copy.set(value, at % (bytes.length - value.length))
    return copy
  })
  return fc.oneof({ arbitrary: damaged(bytes), weight: 4 }, { arbitrary: extreme, weight: 3 }, cutShort(bytes))
}

/** The file with a few of its bytes overwritten. */
export function damaged(bytes: Uint8Array, from = 0) {
  const edit = fc.tuple(fc.noBias(fc.integer({ min: from, max: bytes.length - 1 })), fc.nat(255))
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) => {
    const copy = Uint8Array.from(bytes)
    for (const [offset, byte] of edits) copy[offset] = byte
    return copy
  })
}
