import { app, BrowserWindow, Menu, screen, session } from 'electron'
import { debounce } from 'es-toolkit'
import { join } from 'pathe'
import { z } from 'zod'
import type { MainEvent } from '#shared/ipc/requests'
import icon from '../../resources/icon/256.png?asset'
import { fitOnScreen } from './fitOnScreen'
import { macMenu } from './macMenu'
import { PAGE_URL } from './protocol'
import { recall, remember } from './userData'

const PLACE_FILE = 'window.json'
const PLACE_PAUSE_MS = 500

const windowPlace = z.object({
  bounds: z.object({ x: z.int32(), y: z.int32(), width: z.int32().positive(), height: z.int32().positive() }),
  isMaximized: z.boolean(),
})

/** Where the window was left, on a screen that is still there. */
function lastPlace(): z.output<typeof windowPlace> | undefined {
  const last = recall(PLACE_FILE, windowPlace)
  const areas = screen.getAllDisplays().map(({ workArea }) => workArea)
  return last && { ...last, bounds: fitOnScreen(last.bounds, [screen.getPrimaryDisplay().workArea, ...areas]) }
}

export async function rememberPlace(window: BrowserWindow): Promise<void> {
  if (window.isDestroyed() || window.isMinimized()) return
  await remember(PLACE_FILE, { bounds: window.getNormalBounds(), isMaximized: window.isMaximized() })
}

export function createWindow(): BrowserWindow {
  session.defaultSession.setPermissionRequestHandler((_page, _permission, answer) => answer(false))
  session.defaultSession.setPermissionCheckHandler(() => false)

  // Else Windows' taskbar takes it for another app than the installer's shortcut.
  if (process.platform === 'win32') app.setAppUserModelId('dev.framefall.app')
  Menu.setApplicationMenu(null)

  const place = lastPlace()
  const window = new BrowserWindow({
    width: 1440,
    height: 860,
    ...place?.bounds,
    minWidth: 960,
    minHeight: 600,
    title: 'Framefall',
    icon,
    backgroundColor: '#17181d',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      // Its dictionaries are downloaded, and the app makes no network request.
      spellcheck: false,
    },
  })
  if (place?.isMaximized) window.maximize()
  const rememberSoon = debounce(() => void rememberPlace(window), PLACE_PAUSE_MS)
  window.on('move', rememberSoon).on('resize', rememberSoon)
  const page = window.webContents
  page.setWindowOpenHandler(() => ({ action: 'deny' }))
  page.on('will-navigate', (event) => {
    if (event.url !== PAGE_URL) event.preventDefault()
  })
  void window.loadURL(PAGE_URL)
  return window
}

/** In the present language. */
export function showSystemMenu(window: BrowserWindow): void {
  if (process.platform !== 'darwin') return
  const template = macMenu(
    (event) => send(window, event),
    (selector) => Menu.sendActionToFirstResponder(selector),
  )
  Menu.setApplicationMenu(Menu.buildFromTemplate(template))
}

/** A page that is listening decides when the window closes, since only it knows what is unsaved. */
export function askBeforeClosing(window: BrowserWindow, isListening: () => boolean): void {
  // A page that hangs cannot answer, and its work is in the recovery copies.
  let hangs = false
  window.on('unresponsive', () => (hangs = true)).on('responsive', () => (hangs = false))
  window.on('close', (event) => {
    if (hangs || !isListening()) return
    event.preventDefault()
    send(window, { type: 'closeRequested' })
  })
}

export function bringForward(window: BrowserWindow): void {
  if (window.isDestroyed()) return
  if (window.isMinimized()) window.restore()
  window.focus()
}

export function send(window: BrowserWindow, event: MainEvent): void {
  if (!window.isDestroyed()) window.webContents.send('event', event)
}
