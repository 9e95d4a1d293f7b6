// The app is git's merge driver too, since whoever has only the app has no Node to run the command line with.

import { app } from 'electron'
import { driverState, installDriver } from '../io/git/driver'
import { fromNative } from '../io/nativePaths'
import type { Access } from './access'
import type { Handlers } from './gateway'

const FLAG = '--merge'

/** What git passed, when it is git that started the app. */
export const mergeArguments = process.argv.includes(FLAG) && process.argv.slice(process.argv.indexOf(FLAG) + 1)

/** Opens no window, and leaves alone one that is open. */
export async function runMerge(args: string[]): Promise<void> {
  app.dock?.hide()
  const { followLocale, run } = await import('../cli/run')
  followLocale()
  app.exit(await run(['merge', ...args], process))
}

export function mergeHandlers(access: Access): Pick<Handlers, 'findMergeDriver' | 'installMergeDriver'> {
  return {
    findMergeDriver: ({ folder }) => driverState(access.opened(folder)),
    installMergeDriver: ({ folder }) => installDriver(access.writable(folder), ownCommand()),
  }
}

function ownCommand(): string[] {
  return [
    // An AppImage is mounted somewhere else each time.
    fromNative(process.env.APPIMAGE ?? process.execPath),
    ...(app.isPackaged ? [] : [fromNative(app.getAppPath())]),
    ...(app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
    // Git may be run where there is no display.
    ...(process.platform === 'linux' ? ['--ozone-platform=headless'] : []),
    // Chromium's own remarks would bury the conflicts.
    '--disable-gpu',
    '--log-level=3',
    FLAG,
  ]
}
