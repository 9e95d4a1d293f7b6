import type { Host } from '../host'
import { Spelling } from './spelling'

/** The first that is a file; failing that, one that differs only in case or in how Hangul is composed. */
export async function firstExisting(candidates: string[], folder: string, host: Host): Promise<string | undefined> {
  for (const file of candidates) if ((await host.kindOf(file)) === 'file') return file
  const spelling = new Spelling(folder, host)
  for (const file of candidates.map((path) => spelling.of(path))) if ((await host.kindOf(file)) === 'file') return file
  return undefined
}
