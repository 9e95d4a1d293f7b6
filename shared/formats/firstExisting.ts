import { foldName } from '../names'
import type { Host } from './host'

/** The first that is a file; failing that, one below `folder` that differs only in case or in how Hangul is composed. */
export async function firstExisting(candidates: string[], folder: string, host: Host): Promise<string | undefined> {
  for (const file of candidates) if ((await host.kindOf(file)) === 'file') return file
  const files = new Map((await host.listFiles(folder)).map((file) => [foldName(file), file]))
  return candidates.map((file) => files.get(foldName(file))).find((file) => file !== undefined)
}
