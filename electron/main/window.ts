import { BrowserWindow, Menu, session } from 'electron'
import { join } from 'pathe'
import type { MainEvent } from '#shared/ipc/requests'
import icon from '../../resources/icon/256.png?asset'
import { PAGE_URL } from './protocol'
import { followPlace, lastPlace } from './windowPlace'

export function createWindow(): BrowserWindow {
  session.defaultSession.setPermissionRequestHandler((_page, _permission, answer) => answer(false))
  session.defaultSession.setPermissionCheckHandler(() => false)
  // The page draws the menus. macOS still needs its own for Quit, and for the clipboard in text fields.
  const macMenu = process.platform === 'darwin' && Menu.buildFromTemplate([{ role: 'appMenu' }, { role: 'editMenu' }])
  Menu.setApplicationMenu(macMenu || null)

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
  followPlace(window)
  const page = window.webContents
  page.setWindowOpenHandler(() => ({ action: 'deny' }))
  page.on('will-navigate', (event) => {
    if (event.url !== PAGE_URL) event.preventDefault()
  })
  void window.loadURL(PAGE_URL)
  return window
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
