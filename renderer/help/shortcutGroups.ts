import { groupBy } from '#shared/collections'
import { t } from '#shared/messages/translate'
import { MENUS, menuTitle, type Action } from '../actions/action'
import { describeChord } from '../actions/keys'
import { GESTURES, type Topic } from './gestures'

export type Binding = Pick<Action, 'label' | 'menu' | 'keys'>

export interface ShortcutGroup {
  title: string
  rows: { does: string; ways: string[] }[]
}

/** Further keys are the same ones as other keyboard layouts spell them. */
const MOST_KEYS = 2

/** A topic's mouse gestures, then its keys menu by menu. */
export function shortcutGroups(topic: Topic, bindings: Binding[]): ShortcutGroup[] {
  const mouse = GESTURES[topic].map(({ does, key, motion }) => ({
    does: t(does),
    ways: [(key === undefined ? '' : `${describeChord(key)}+`) + t(`help.${motion}`)],
  }))
  const byMenu = [...MENUS, undefined].map((menu) => ({
    title: menu ? menuTitle(menu, topic === 'window' ? undefined : topic) : t('help.otherKeys'),
    rows: bindings
      .filter((binding) => binding.menu === menu)
      .flatMap(({ label, keys }) =>
        keys ? { does: t(label), ways: keys.slice(0, MOST_KEYS).map(describeChord) } : [],
      ),
  }))
  return [{ title: t('help.mouse'), rows: mouse }, ...byMenu]
    .filter(({ rows }) => rows.length > 0)
    .map(({ title, rows }) => ({ title, rows: joinAlike(rows) }))
}

export function matching(groups: ShortcutGroup[], query: string): ShortcutGroup[] {
  const matches = (text: string): boolean => text.toLowerCase().includes(query.toLowerCase())
  return groups
    .map(({ title, rows }) => ({ title, rows: rows.filter(({ does, ways }) => [does, ...ways].some(matches)) }))
    .filter(({ rows }) => rows.length > 0)
}

function joinAlike(rows: ShortcutGroup['rows']): ShortcutGroup['rows'] {
  return [...groupBy(rows, ({ does }) => does)].map(([does, alike]) => ({
    does,
    ways: [...new Set(alike.flatMap(({ ways }) => ways))],
  }))
}
