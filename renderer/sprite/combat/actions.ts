import { BookmarkPlus, Swords } from 'lucide-react'
import { newId } from '#shared/base/ids'
import { addComboTest } from '#shared/sprite/edits/combos'
import type { Action } from '../../actions/action'
import { canPlay, type SpriteTab } from '../view'
import { combatView, openCombat, shownCombo, shownTest, showsCombat } from './view'

export const toggleCombat: Action<SpriteTab> = {
  label: 'combat.show',
  icon: Swords,
  menu: 'view',
  enabled: (tab) => canPlay(tab) || showsCombat(tab),
  checked: showsCombat,
  run: (tab) => (showsCombat(tab) ? combatView(tab).setState({ isOpen: false }) : openCombat(tab)),
}

export const keepAsTest: Action<SpriteTab> = {
  label: 'combat.keep',
  icon: BookmarkPlus,
  enabled: (tab) => showsCombat(tab) && shownCombo(tab).moves.length > 0 && !shownTest(tab),
  run: (tab) => tab.edit((sprite) => addComboTest(sprite, { id: newId(), ...shownCombo(tab) })),
}

export const COMBAT_ACTIONS = [toggleCombat, keepAsTest]
