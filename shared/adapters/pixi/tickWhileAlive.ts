import type { Container, Ticker } from 'pixi.js'

/** It leaves on the tick after `destroy`: an application destroys its ticker before its stage, and `remove` then throws. */
export function tickWhileAlive(container: Container, ticker: Ticker, advance: (deltaMs: number) => void): void {
  const tick = (): void => {
    if (container.destroyed) ticker.remove(tick)
    else advance(ticker.deltaMS)
  }
  ticker.add(tick)
}
