import { png } from '#testing/images'
import { walker } from '#testing/sheets/art'
import { onGrid } from '#testing/sheets/layOut'

/** Enough characters for a review. */
export const NAMES = ['bat', 'cat', 'dog', 'elf', 'fox', 'imp', 'orc']

export const strip = (count: number, seed: number) => png(onGrid([walker(32, 32, count, seed)]).image)

export const filesOf = (names: string[]) =>
  names.flatMap((name, seed) => [
    { name: `${name}/Idle.png`, content: strip(4, seed) },
    { name: `${name}/Run.png`, content: strip(6, seed + 50) },
  ])
