import { screen, type BrowserWindow } from 'electron'
import { z } from 'zod'
import { fitOnScreen } from './fitOnScreen'
import { recall, remember } from './userData'

const FILE = 'window.json'
const SETTLE_MS = 500

const place = z.object({
  bounds: z.object({ x: z.int32(), y: z.int32(), width: z.int32().positive(), height: z.int32().positive() }),
  isMaximized: z.boolean(),
})

/** Where the window was left, on a screen that is still there. */
export function lastPlace(): z.output<typeof place> | undefined {
  const last = recall(FILE, place)
  const areas = screen.getAllDisplays().map(({ workArea }) => workArea)
  return last && { ...last, bounds: fitOnScreen(last.bounds, [screen.getPrimaryDisplay().workArea, ...areas]) }
}

export async function rememberPlace(window: BrowserWindow): Promise<void> {
  if (window.isDestroyed() || window.isMinimized()) return
  await remember(FILE, { bounds: window.getNormalBounds(), isMaximized: window.isMaximized() })
}

export function followPlace(window: BrowserWindow): void {
  let timer: NodeJS.Timeout | undefined
  function rememberSoon(): void {
    clearTimeout(timer)
    timer = setTimeout(() => void rememberPlace(window), SETTLE_MS)
  }
  window.on('move', rememberSoon).on('resize', rememberSoon)
}
