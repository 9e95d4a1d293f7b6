import type { KeyBinding } from '#shared/map/model'
import type { Controls } from '#shared/playtest/play/controls'
import { listenToPads } from './gamepad'
import { KEYS, listenToKeys, type Button } from './keyboard'

type Keys = ReadonlySet<string>

/** Reports the keyboard and the pads as one set of controls, on the clock of `performance.now`, until aborted. */
export function listenToDevices(
  bindings: () => KeyBinding[],
  onChange: (atMs: number, controls: Controls) => void,
  signal: AbortSignal,
): void {
  const down: Record<'keyboard' | 'pads', Keys> = { keyboard: new Set(), pads: new Set() }
  const isDown = (code: string): boolean => down.keyboard.has(code) || down.pads.has(code)
  const holds = (button: Button): boolean => KEYS[button].some(isDown)

  const reportFor = (device: keyof typeof down) => (atMs: number, keys: Keys) => {
    down[device] = keys
    onChange(atMs, {
      x: Number(holds('right')) - Number(holds('left')),
      y: Number(holds('down')) - Number(holds('up')),
      jump: holds('jump'),
      animations: bindings().flatMap(({ key, animation }) => (isDown(key) ? animation : [])),
    })
  }
  listenToKeys(bindings, reportFor('keyboard'), signal)
  listenToPads(() => bindings().map(({ key }) => key), reportFor('pads'), signal)
}
