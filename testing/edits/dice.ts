import { AWKWARD_NAMES } from '../badInput/awkwardNames'

/** Seeded choices. */
export class Dice {
  constructor(private state: number) {}

  /** From `least` to `most`, both included. */
  int(least: number, most: number) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0
    return least + Math.floor((this.state / 2 ** 32) * (most - least + 1))
  }

  /** Undefined when there is nothing to pick. */
  pick<Item>(items: readonly Item[]) {
    return items[this.int(0, items.length - 1)]
  }

  flag = () => this.int(0, 1) === 1
  maybe = (value) => (this.flag() ? value : undefined)
  some = (items) => items.filter(this.flag)
  ids = (items) => this.some(items).map(({ id }) => id)
  id = () => `new${this.int(0, 2 ** 32 - 1)}`
  name = () => this.pick(this.flag() ? AWKWARD_NAMES : ['run', 'Run', 'left', 'hit'])
  point = (reach = 40) => ({ x: this.int(-reach, reach), y: this.int(-reach, reach) })
  rect = (most = 12) => ({ ...this.point(most), width: this.int(1, most), height: this.int(1, most) })
  targets = (folder: string) =>
    this.some(['framefall', 'tmx']).map((format) => ({ format, folder, chunk: this.maybe(null) }))
  payload = () => ({ [this.name()]: this.pick([1.5, this.name(), null, [true], { [this.name()]: {} }]) })
}
