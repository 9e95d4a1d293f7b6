import { describeCombo, describeResult, hasPassed } from '#shared/combat/verdict'
import type { Notice } from '../../notices/notices'
import { countsInTicks } from '../durationUnit'
import type { SpriteTab } from '../view'
import { openCombat, resultOf, showTest } from './view'

/** One for each combo test that fails. A click plays it. */
export function comboNotices(tab: SpriteTab): Notice[] {
  return (tab.content.combos ?? []).flatMap((test): Notice | [] => {
    const result = resultOf(tab, test)
    if (result === undefined || hasPassed(result)) return []
    function locate(): void {
      showTest(tab, test)
      openCombat(tab)
    }
    const values = {
      combo: describeCombo(tab.content, test),
      result: describeResult(result, countsInTicks() ? 'ticks' : 'ms'),
    }
    return { severity: 'error', file: tab.document.file ?? tab.document.name, key: 'combat.testFailed', values, locate }
  })
}
