import type { Problem } from '#shared/base/problems'
import { NEW_LAYOUT } from '#shared/convert/maps/refreshMap'
import { report } from '../notices/notices'

/**
 * Reports the images that were laid out anew, and gives the other problems. Those warnings come once, perhaps for a
 * tileset or a room with no tab, so they stay until they are dismissed.
 */
export function reportNewLayouts(problems: Problem[]): Problem[] {
  for (const problem of problems) if (problem.key === NEW_LAYOUT) report([problem], `layout ${problem.file}`)
  return problems.filter(({ key }) => key !== NEW_LAYOUT)
}
