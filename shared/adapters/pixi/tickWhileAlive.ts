import type { Ticker } from 'pixi.js'

/** It leaves on the tick after `destroy`: an application destroys its ticker before its stage, and `remove` then throws. */
export function tickWhileAlive(
  owner: { destroyed: boolean },
  ticker: Ticker,
  advance: (deltaMs: number) => void,
  priority?: number,
): void {
  const tick = (): void => {
    if (owner.destroyed) ticker.remove(tick)
    else advance(ticker.deltaMS)
  }
  ticker.add(tick, undefined, priority)
}
