import { app, BrowserWindow, Menu } from 'electron'

Menu.setApplicationMenu(null)
void app.whenReady().then(() => new BrowserWindow({ width: 1440, height: 860 }).loadURL('data:text/html,<p>Hello'))
