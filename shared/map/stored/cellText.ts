import {
  collisionCode,
  collisionKindOf,
  columnOf,
  EMPTY,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  keyOf,
  makeCell,
  MAX_SLOT,
  MAX_TILE_COLUMNS,
  MAX_TILE_ROWS,
  rowOf,
  slotOf,
  tileKey,
  type Cell,
} from '../cell'
import { isNamedKind, parseKind } from '../cellParts'
import { COLLISION_CHARACTERS } from '../collisionKinds'
import { COLLISION_KINDS, type NamedKind } from '../model'

/** How a row of a chunk is spelled. */
export interface RowNotation {
  write(row: Uint32Array): string
  /** Fills a row of zeros. False when the text is not such a row. */
  read(text: string, row: Uint32Array): boolean
  example: string
}

const FLIP_LETTERS = [
  ['x', FLIP_X],
  ['y', FLIP_Y],
  ['d', FLIP_DIAGONAL],
] as const

/** `SLOT:COLUMN,ROW` and its flips, or `.` for no tile. */
export function formatCell(cell: Cell): string {
  if (cell === EMPTY) return '.'
  const flips = FLIP_LETTERS.map(([letter, bit]) => (cell & bit ? letter : '')).join('')
  return `${slotOf(cell)}:${columnOf(keyOf(cell))},${rowOf(keyOf(cell))}${flips}`
}

export function parseCell(text: string): Cell | undefined {
  if (text === '.') return EMPTY
  const match = /^(\d+):(\d+),(\d+)(x?y?d?)$/.exec(text)
  if (!match) return undefined
  const [slot, column, row] = [Number(match[1]), Number(match[2]), Number(match[3])]
  if (slot < 1 || slot > MAX_SLOT || column >= MAX_TILE_COLUMNS || row >= MAX_TILE_ROWS) return undefined
  const flips = FLIP_LETTERS.reduce((sum, [letter, bit]) => (match[4]?.includes(letter) ? sum + bit : sum), 0)
  return makeCell(slot, tileKey(column, row), flips)
}

export function tileNotation(): RowNotation {
  return wordNotation(formatCell, parseCell, '.*3 1:0,2 1:4,2x*5')
}

/** A rule layer's values, by their numbers. */
export function valueNotation(): RowNotation {
  const parse = (text: string): number | undefined =>
    text === '.' ? EMPTY : /^[1-9]\d{0,5}$/.test(text) ? Number(text) : undefined
  return wordNotation((value) => String(value || '.'), parse, '.*3 1 2*5')
}

type Parse = (text: string) => number | undefined

/** Cells between spaces, with `*N` for a run. A map has few different words, so each is worked out once. */
function wordNotation(format: (cell: number) => string, parse: Parse, example: string): RowNotation {
  const words = new Map<number, string>()
  const runs = new Map<string, Run>()

  function wordFor(cell: Cell): string {
    // Signed, a flipped cell is still a small integer, which is a much faster key.
    let word = words.get(cell | 0)
    if (word === undefined) words.set(cell | 0, (word = format(cell)))
    return word
  }

  return {
    example,
    write(row) {
      const parts: string[] = []
      for (let start = 0, end = 0; start < row.length; start = end) {
        const cell = row[start] ?? EMPTY
        while (row[end] === cell) end++
        if (cell === EMPTY && end === row.length) break
        parts.push(end - start === 1 ? wordFor(cell) : `${wordFor(cell)}*${end - start}`)
      }
      return parts.join(' ')
    },
    read(text, row) {
      let filled = 0
      for (const word of text.split(' ')) {
        if (word === '') continue
        let run = runs.get(word)
        if (!run && (run = parseRun(word, parse))) runs.set(word, run)
        if (!run || filled + run.length > row.length) return false
        for (let left = run.length; left > 0; left--) row[filled++] = run.cell
      }
      return true
    },
  }
}

interface Run {
  cell: Cell
  length: number
}

function parseRun(word: string, parse: Parse): Run | undefined {
  const [, text = '', length = '1'] = /^([^*]+)(?:\*(\d+))?$/.exec(word) ?? []
  const cell = parse(text)
  return cell === undefined ? undefined : { cell, length: Number(length) }
}

const UNPAINTED = '.'
const COLLISION_LETTERS: Record<NamedKind, string> = { ...COLLISION_CHARACTERS, empty: 'o' }

/** A letter a cell, or a part of one in brackets. */
export function collisionNotation(): RowNotation {
  const codes = new Map(COLLISION_KINDS.map((kind) => [COLLISION_LETTERS[kind], collisionCode(kind)]))
  codes.set(UNPAINTED, EMPTY)
  return {
    example: '..##--o',
    write(row) {
      let text = ''
      for (const code of row.subarray(0, row.findLastIndex(Boolean) + 1)) {
        const kind = collisionKindOf(code)
        text += !kind ? UNPAINTED : isNamedKind(kind) ? COLLISION_LETTERS[kind] : `(${kind})`
      }
      return text
    },
    read(text, row) {
      let filled = 0
      for (let index = 0; index < text.length; index++) {
        let code = codes.get(text.charAt(index))
        if (text[index] === '(') {
          const end = text.indexOf(')', index)
          const kind = end < 0 ? undefined : parseKind(text.slice(index + 1, end))
          code = kind && collisionCode(kind)
          index = end
        }
        if (code === undefined) return false
        row[filled++] = code
      }
      return filled <= row.length
    },
  }
}
