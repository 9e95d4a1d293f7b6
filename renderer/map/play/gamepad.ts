import { KEYS, type Button } from './keyboard'

/** In the standard layout. */
const BUTTONS: Record<Button, number> = { jump: 0, up: 12, down: 13, left: 14, right: 15 }
/** They play the bound animations, in order. */
export const ACTION_BUTTONS = [
  { index: 2, name: 'X' },
  { index: 1, name: 'B' },
  { index: 3, name: 'Y' },
  { index: 4, name: 'LB' },
  { index: 5, name: 'RB' },
]

const DEAD_ZONE = 0.35
/** Cuts the stick's circle into eight equal ways. */
const DIAGONAL_SHARE = Math.sin(Math.PI / 8)

export function connectedPads(): Gamepad[] {
  return navigator.getGamepads().filter((pad) => pad !== null)
}

/** Tells which keys the pads stand for. They are read at every frame of the display, however slowly the game runs. */
export function listenToPads(
  boundKeys: () => string[],
  onChange: (atMs: number, down: ReadonlySet<string>) => void,
  signal: AbortSignal,
): void {
  let before = ''
  requestAnimationFrame(function poll() {
    if (signal.aborted) return
    requestAnimationFrame(poll)
    const pads = document.hasFocus() ? connectedPads() : []
    const down = pads.flatMap((pad) => keysOf(pad, boundKeys()))
    if (down.join() === before) return
    before = down.join()
    onChange(performance.now(), new Set(down))
  })
}

function keysOf({ axes: [x = 0, y = 0], buttons }: Gamepad, boundKeys: string[]): string[] {
  const isPressed = (index = -1): boolean => buttons[index]?.pressed ?? false
  const tilt = Math.hypot(x, y)
  const keys = (button: Button, lean = 0): string[] =>
    isPressed(BUTTONS[button]) || (tilt > DEAD_ZONE && lean > tilt * DIAGONAL_SHARE) ? KEYS[button] : []
  return [
    ...[keys('left', -x), keys('right', x), keys('up', -y), keys('down', y), keys('jump')].flat(),
    ...boundKeys.filter((_, place) => isPressed(ACTION_BUTTONS[place]?.index)),
  ]
}
