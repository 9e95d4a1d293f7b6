import type { MenuItemConstructorOptions } from 'electron'
import type { EditCommand, MainEvent } from '#shared/ipc/requests'
import { t, type MessageKey } from '#shared/messages/translate'

/**
 * The page draws the app's menus, but macOS expects these three. Its own Undo would know only of text fields, so the
 * page is asked to do what the Edit menu says. While a file dialog has the focus, no window has, and `sendNative` gets it.
 */
export function macMenu(
  send: (event: MainEvent) => void,
  sendNative: (selector: string) => void,
): MenuItemConstructorOptions[] {
  const item = (command: EditCommand, label: MessageKey, key: string, shift = false): MenuItemConstructorOptions => ({
    id: command,
    label: t(label),
    accelerator: `CommandOrControl+${shift ? 'Shift+' : ''}${key}`,
    click: (_item, focusedWindow, { triggeredByAccelerator: wasPressed = false }) =>
      focusedWindow ? send({ type: 'editMenu', command, key, shift, wasPressed }) : sendNative(`${command}:`),
  })
  const edit: MenuItemConstructorOptions[] = [
    item('undo', 'app.undo', 'Z'),
    item('redo', 'app.redo', 'Z', true),
    { type: 'separator' },
    item('cut', 'map.cut', 'X'),
    item('copy', 'map.copy', 'C'),
    item('paste', 'map.paste', 'V'),
    item('selectAll', 'map.selectAll', 'A'),
  ]
  return [{ role: 'appMenu' }, { label: t('app.menu_edit'), submenu: edit }, { role: 'windowMenu' }]
}
