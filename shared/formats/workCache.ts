import type { KeptFrames } from './images/keptFrames'

/** Work that need not be done twice. What importers and exporters give is the same whatever it keeps. */
export interface WorkCache {
  /** What `work` gave for this file and topic before, unless the file has changed. */
  recall<Result>(file: string, topic: string, work: () => Promise<Result>): Promise<Result>
  /** What pure `work` gave under this name before, if its inputs were equal. */
  reuse<Result>(name: string, inputs: unknown[], work: () => Result): Result
  frames: Pick<KeptFrames, 'keep' | 'find'>
}

/** Only `framefall export` keeps frames, and only its `--watch` keeps the rest. */
export const NO_CACHE: WorkCache = {
  recall: (_file, _topic, work) => work(),
  reuse: (_name, _inputs, work) => work(),
  frames: { keep: () => undefined, find: () => undefined },
}
