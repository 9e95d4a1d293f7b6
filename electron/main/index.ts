import { app, shell, type BrowserWindow } from 'electron'
import { setLanguage } from '#shared/messages/translate'
import { PathWatcher } from '../io/watchPaths'
import { JobRunner } from '../jobs/JobRunner'
import { Access } from './access'
import { dialogHandlers, folderQuestion, toNative } from './dialogs'
import { documentHandlers } from './documentHandlers'
import { openGateway, type Handlers } from './gateway'
import { stayOffline } from './offline'
import { declareProtocol, serveProtocol } from './protocol'
import { recentFolders } from './recentFolders'
import { askBeforeClosing, createWindow, send } from './window'
import { workspaceHandlers } from './workspaceHandlers'

const access = new Access()

/** Held until the page has started. */
const pathsToOpen = process.argv
  .slice(1)
  .filter((argument) => !argument.startsWith('-'))
  // Unpackaged, the first one is the app itself.
  .slice(app.isPackaged ? 0 : 1)
  .map((path) => access.choose(path))
let startedWindow: BrowserWindow | undefined

function start(): void {
  // Pixels have a thread of their own, so that the picture keeps up during a long export.
  const [jobs, pixels] = [new JobRunner(), new JobRunner()]
  serveProtocol((image) => pixels.run('readImage', { ...image, file: access.readable(image.file) }))

  const window = createWindow()
  const watcher = new PathWatcher((paths) => {
    void pixels.run('forgetImages', undefined)
    send(window, { type: 'filesChanged', paths: paths.filter((path) => access.canRead(path)) })
  })

  const confirm = folderQuestion(window)
  const handlers: Handlers = {
    ...dialogHandlers(window, access),
    ...workspaceHandlers(access, jobs, confirm),
    ...documentHandlers(access, jobs, confirm),
    setLanguage,
    close: () => window.destroy(),
    reveal: ({ path }) => shell.showItemInFolder(toNative(access.readable(path))),

    async watch({ paths }) {
      await watcher.watchOnly(paths.filter((path) => access.canWatch(path)))
      // A file may have changed while nothing was watching it.
      await pixels.run('forgetImages', undefined)
    },

    async start() {
      const folders = (await recentFolders()).map((folder) => access.choose(folder))
      startedWindow = window
      askBeforeClosing(window)
      return { paths: pathsToOpen.splice(0), recentFolders: folders }
    },
  }
  openGateway(window, handlers, access)
}

declareProtocol()
stayOffline()
app.on('open-file', (event, path) => {
  event.preventDefault()
  if (startedWindow) send(startedWindow, { type: 'open', paths: [access.choose(path)] })
  else pathsToOpen.push(access.choose(path))
})
app.on('window-all-closed', () => app.quit())
void app.whenReady().then(start)
