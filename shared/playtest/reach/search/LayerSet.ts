/** The index of a bit: the inventory's times the number of respawn points, plus that of the point. The spawn is 0. */
export type SearchLayer = number

const [AND, OR, WITHOUT] = [0, 1, 2]

/** What an operation has given. */
interface Memo {
  first: LayerSet
  second: LayerSet
  result: LayerSet
}

/** Thousands of places share a few dozen sets, so nearly every operation has just been done for another. */
const MEMO_SLOTS = 2048
const memos = Array.from<Memo | undefined>({ length: 3 * MEMO_SLOTS })
/** Equal sets are made one object where they can be, or the memos would seldom match. A prime. */
const SET_SLOTS = 4093n
const sets = Array.from<LayerSet | undefined>({ length: Number(SET_SLOTS) })

/** It never changes. An operation that changes nothing returns the very same set, so `===` tells whether it has grown. */
export class LayerSet {
  static readonly NONE = new LayerSet(0n, 0)
  /** With those that are yet to be found. */
  static readonly ALL = new LayerSet(-1n, 1)

  #lowest: SearchLayer | undefined

  private constructor(
    readonly bits: bigint,
    private readonly hash: number,
  ) {}

  static ofBits(bits: bigint): LayerSet {
    if (bits === 0n) return LayerSet.NONE
    const hash = Math.abs(Number(bits % SET_SLOTS))
    const known = sets[hash]
    return known?.bits === bits ? known : (sets[hash] = new LayerSet(bits, hash))
  }

  static of(layers: readonly SearchLayer[]): LayerSet {
    const nibbles = new Uint8Array(1 + (layers.reduce((a, b) => Math.max(a, b), 0) >> 2))
    for (const layer of layers) nibbles[layer >> 2] = (nibbles[layer >> 2] ?? 0) | (1 << (layer & 3))
    return LayerSet.ofBits(BigInt(`0x${nibbles.reduceRight((digits, nibble) => digits + nibble.toString(16), '')}`))
  }

  get isEmpty(): boolean {
    return this === LayerSet.NONE
  }

  /** Of a set that is not empty. */
  get lowest(): SearchLayer {
    if (this.#lowest !== undefined) return this.#lowest
    const digits = (this.bits & -this.bits).toString(32)
    return (this.#lowest = 5 * (digits.length - 1) + 31 - Math.clz32(parseInt(digits.charAt(0), 32)))
  }

  toArray(): SearchLayer[] {
    const digits = this.bits.toString(2)
    const layers: SearchLayer[] = []
    for (let at = digits.length - 1; at >= 0; at--) if (digits[at] === '1') layers.push(digits.length - 1 - at)
    return layers
  }

  and(other: LayerSet): LayerSet {
    return this === other || other === LayerSet.ALL || this.isEmpty ? this : this.#combine(AND, other)
  }

  or(other: LayerSet): LayerSet {
    if (this === other || other.isEmpty) return this
    return this.isEmpty ? other : this.#combine(OR, other)
  }

  without(other: LayerSet): LayerSet {
    if (this === other) return LayerSet.NONE
    return this.isEmpty || other.isEmpty ? this : this.#combine(WITHOUT, other)
  }

  meets(other: LayerSet): boolean {
    return !this.and(other).isEmpty
  }

  #combine(operation: number, other: LayerSet): LayerSet {
    const slot = operation * MEMO_SLOTS + ((this.hash * 37 + other.hash) % MEMO_SLOTS)
    const memo = memos[slot]
    if (memo?.first === this && memo.second === other) return memo.result
    const result = this.#compute(operation, other)
    memos[slot] = { first: this, second: other, result }
    return result
  }

  #compute(operation: number, other: LayerSet): LayerSet {
    const [a, b] = [this.bits, other.bits]
    const bits = operation === AND ? a & b : operation === OR ? a | b : a & ~b
    return bits === a ? this : bits === b ? other : LayerSet.ofBits(bits)
  }
}
