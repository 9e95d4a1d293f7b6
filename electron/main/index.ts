import { existsSync, statSync } from 'node:fs'
import { app, shell, type BrowserWindow } from 'electron'
import { hasExtension } from '#shared/base/extensions'
import { setLanguage } from '#shared/messages/translate'
import { openLargePngFile } from '../io/largePngFile'
import { toNative } from '../io/nativePaths'
import { PathWatcher } from '../io/watch/PathWatcher'
import { JobRunner } from '../jobs/JobRunner'
import { CrashReloader } from './CrashReloader'
import { Access } from './access'
import { assetHandlers } from './assetHandlers'
import { dialogHandlers, folderQuestion } from './dialogs'
import { documentHandlers } from './documentHandlers'
import { exportHandlers } from './exportHandlers'
import { fileHandlers } from './fileHandlers'
import { openGateway, type Handlers } from './gateway'
import { takeLaunches } from './launches'
import { mergeArguments, mergeHandlers, runMerge } from './mergeDriver'
import { stayOffline } from './offline'
import { declareProtocol, serveProtocol } from './protocol'
import { sessionHandlers } from './sessionHandlers'
import { recentFolders } from './userData'
import { askBeforeClosing, bringForward, createWindow, rememberPlace, send, showSystemMenu } from './window'
import { workspaceHandlers } from './workspaceHandlers'

const access = new Access()

/** Held until the page has started, or has started again. */
const pathsToOpen: string[] = []
let startedWindow: BrowserWindow | undefined

function open(nativePaths: string[]): void {
  const paths = nativePaths.map((path) => access.choose(path))
  if (!startedWindow) return void pathsToOpen.push(...paths)
  send(startedWindow, { type: 'open', paths })
  bringForward(startedWindow)
}

/** Chromium starts on one core, so meanwhile another reads the file that the page will ask for first. */
function startJobs(): JobRunner {
  const jobs = new JobRunner()
  const [file] = pathsToOpen
  if (file !== undefined && isPlainFile(file)) jobs.runAhead('importFile', { file })
  return jobs
}

function isPlainFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile() && !hasExtension(path, ['zip'])
}

function start(jobs: JobRunner): void {
  // Pixels have a thread of their own, so that the picture keeps up during a long export.
  const pixels = new JobRunner()
  serveProtocol({
    art: (image) => pixels.run('readImage', { ...image, file: access.readable(image.file) }),
    largePng: (file) => openLargePngFile(access.readable(file)),
    preview: (image) => jobs.run('readPreviewImage', image),
  })

  const window = createWindow()
  showSystemMenu(window)
  const reloader = new CrashReloader(window)
  window.webContents.on('render-process-gone', () => (startedWindow = undefined))
  askBeforeClosing(window, () => startedWindow === window)
  /** Whether each path that the page wants watched is allowed. One that is not may be opened later. */
  const mayWatch = new Map<string, boolean>()
  // A page that is loaded again names all of its paths anew.
  window.webContents.on('render-process-gone', () => mayWatch.clear())
  const watcher = new PathWatcher((paths) => {
    void pixels.run('forgetImages', undefined)
    send(window, { type: 'filesChanged', paths: paths.filter((path) => access.canRead(path)) })
  })

  const confirm = folderQuestion(window)
  const dialogs = dialogHandlers(window, access)
  const handlers: Handlers = {
    ...dialogs,
    ...exportHandlers(access, jobs, { chooseFolder: dialogs.chooseFolder, confirm }),
    ...workspaceHandlers(access, jobs, confirm, (folder) => send(window, { type: 'archivesChanged', folder })),
    ...documentHandlers(access, jobs, confirm),
    ...fileHandlers(access, jobs),
    ...sessionHandlers(access),
    ...mergeHandlers(access),
    ...assetHandlers(access),
    editText: (command) => window.webContents[command](),
    close: () => rememberPlace(window).then(() => window.destroy()),
    reveal: ({ path }) => shell.showItemInFolder(toNative(access.readable(path))),

    setLanguage(language) {
      setLanguage(language)
      showSystemMenu(window)
    },

    async watch({ added, removed }) {
      for (const path of added) mayWatch.set(path, false)
      for (const path of removed) mayWatch.delete(path)
      for (const [path, may] of mayWatch) if (!may) mayWatch.set(path, access.canWatch(path))
      await watcher.watchOnly([...mayWatch.keys()].filter((path) => mayWatch.get(path)))
      // A file may have changed while nothing was watching it.
      await pixels.run('forgetImages', undefined)
    },

    async start() {
      const folders = (await recentFolders()).map((folder) => access.choose(folder))
      startedWindow = window
      return { paths: pathsToOpen.splice(0), recentFolders: folders, isCautious: reloader.isCautious }
    },
  }
  openGateway(window, handlers, access)
}

declareProtocol()
stayOffline()
app.on('window-all-closed', () => app.quit())
if (mergeArguments) void runMerge(mergeArguments)
else if (takeLaunches(open)) {
  const jobs = startJobs()
  void app.whenReady().then(() => start(jobs))
} else app.quit()
