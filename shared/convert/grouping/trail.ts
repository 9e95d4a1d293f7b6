import type { Art } from './runs'

/** Folder names from the opened folder's parent down. */
export type Trail = string[]

/** A run, and what its path says that it is. */
export interface Placed<Item extends Art> {
  character: Trail
  state: string
  direction?: string
  items: Item[]
  /** Set when the run has a folder to itself, which is an effect unless a character claims it. */
  asEffect?: { character: Trail; state: string }
}

export const keyOf = (trail: Trail): string => trail.join('/')
export const nameOf = (trail: Trail): string => trail.at(-1) ?? ''
export const parentOf = (trail: Trail): Trail => trail.slice(0, -1)

/** The keys of all the folders above these. */
export function parentKeysOf(trails: Trail[]): Set<string> {
  return new Set(trails.flatMap((trail) => trail.map((_, depth) => keyOf(trail.slice(0, depth)))))
}
