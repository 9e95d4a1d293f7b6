import { app } from 'electron'
import { z } from 'zod'
import { fromNative } from '../io/nativePaths'

const handover = z.object({ paths: z.array(z.string()) })

/**
 * Calls `open` with the paths of this launch and of each later one. False when Framefall is running already, and has
 * been handed them: two windows would write over each other's recovery copies.
 */
export function takeLaunches(open: (paths: string[]) => void): boolean {
  const paths = process.argv
    .slice(1)
    .filter((argument) => !argument.startsWith('-'))
    // Unpackaged, the first one is the app itself.
    .slice(app.isPackaged ? 0 : 1)
    .map((path) => fromNative(path))
  if (!app.requestSingleInstanceLock({ paths })) return false
  app.on('second-instance', (_event, _argv, _folder, data) => open(handover.safeParse(data).data?.paths ?? []))
  app.on('open-file', (event, path) => {
    event.preventDefault()
    open([path])
  })
  open(paths)
  return true
}
