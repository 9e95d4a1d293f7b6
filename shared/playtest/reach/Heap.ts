/** Gives items back by their costs, the lowest first. */
export class Heap<Item extends { cost: number }> {
  readonly #items: Item[] = []

  add(item: Item): void {
    const items = this.#items
    let at = items.length
    for (let parent; at > 0 && (parent = items[(at - 1) >> 1]) && parent.cost > item.cost; at = (at - 1) >> 1) items[at] = parent
    items[at] = item
  }

  take(): Item | undefined {
    const items = this.#items
    const first = items[0]
    const last = items.pop()
    if (!last || items.length === 0) return first
    for (let at = 0; ; ) {
      const left = 2 * at + 1
      const next = (items[left + 1]?.cost ?? Infinity) < (items[left]?.cost ?? Infinity) ? left + 1 : left
      const child = items[next]
      items[at] = child && child.cost < last.cost ? child : last
      if (items[at] === last) return first
      at = next
    }
  }
}
