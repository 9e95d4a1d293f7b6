import { groupBy } from '#shared/base/collections'
import { t, type MessageKey } from '#shared/messages/translate'
import type { DocumentKind } from '#shared/project/documents'
import { MENUS, menuTitle, type Action } from '../actions/action'
import { describeChord } from '../ui/keys'

export type Binding = Pick<Action, 'label' | 'menu' | 'keys'>

export interface ShortcutGroup {
  title: string
  rows: { does: string; ways: string[] }[]
}

/** Further keys are the same ones as other keyboard layouts spell them. */
const MOST_KEYS = 2

/** The four arrows of a nudge are four actions, and one row. By their label, less its direction. */
const NUDGES = new Map<string, MessageKey>([
  ['sprite.nudge', 'help.nudgeSlices'],
  ['sprite.shove', 'help.shoveSlices'],
  ['pose.nudge', 'help.nudgePose'],
  ['pose.shove', 'help.shovePose'],
  ['map.nudge', 'help.nudgeSelection'],
  ['world.size', 'world.sizeByKeys'],
  ['world.select', 'world.selectByKeys'],
  ['world.add', 'world.addByKeys'],
  ['world.go', 'world.goByKeys'],
  ['objects.nudgeCell', 'help.shoveObjects'],
])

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
        keys
          ? { does: t(nudgeOf(label) ?? label), ways: keys.slice(0, MOST_KEYS).map((chord) => describeChord(chord)) }
          : [],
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

function nudgeOf(label: MessageKey): MessageKey | undefined {
  return NUDGES.get(/^(.+)(?:Left|Right|Up|Down)$/.exec(label)?.[1] ?? '')
}

/** `Shift+←` and `Shift+→` as `Shift+← →`. */
function joinArrows(ways: string[]): string[] {
  const held = (way: string): string => way.replace(/[←→↑↓]$/, '')
  return Array.from(
    groupBy(ways, held),
    ([start, alike]) => start + alike.map((way) => way.slice(start.length)).join(' '),
  )
}

function joinAlike(rows: ShortcutGroup['rows']): ShortcutGroup['rows'] {
  return [...groupBy(rows, ({ does }) => does)].map(([does, alike]) => ({
    does,
    ways: joinArrows([...new Set(alike.flatMap(({ ways }) => ways))]),
  }))
}

export type Topic = 'window' | Exclude<DocumentKind, 'types'>

/** What the mouse does, which no action can tell. */
interface MouseGesture {
  does: MessageKey
  /** Held meanwhile. */
  key?: string
  motion: 'click' | 'doubleClick' | 'rightClick' | 'middleClick' | 'drag' | 'rightDrag' | 'middleDrag' | 'wheel'
}

const GESTURES: Record<Topic, MouseGesture[]> = {
  window: [
    { does: 'help.zoom', motion: 'wheel' },
    { does: 'help.pan', key: 'Space', motion: 'drag' },
    { does: 'help.pan', motion: 'middleDrag' },
    { does: 'help.contextMenu', motion: 'rightClick' },
    { does: 'browser.openFile', motion: 'doubleClick' },
    { does: 'browser.moveByDrag', motion: 'drag' },
    { does: 'app.closeTab', motion: 'middleClick' },
  ],
  sprite: [
    { does: 'help.selectRun', key: 'Shift', motion: 'click' },
    { does: 'help.selectMore', key: 'Mod', motion: 'click' },
    { does: 'help.moveInTimeline', motion: 'drag' },
    { does: 'help.retime', motion: 'drag' },
    { does: 'help.retimeFinely', key: 'Shift', motion: 'drag' },
    { does: 'help.notifyInLane', motion: 'doubleClick' },
    { does: 'help.scrub', motion: 'drag' },
    { does: 'help.zoomTimeline', key: 'Mod', motion: 'wheel' },
    { does: 'help.ownPivot', key: 'Shift', motion: 'drag' },
  ],
  map: [
    { does: 'help.pickStamp', motion: 'rightDrag' },
    { does: 'help.addToStamp', key: 'Mod', motion: 'click' },
    { does: 'help.eraseRectangle', key: 'Shift', motion: 'drag' },
    { does: 'help.moveCopy', key: 'Alt', motion: 'drag' },
    { does: 'help.selectMore', key: 'Shift', motion: 'click' },
    { does: 'help.selectBeneath', key: 'Alt', motion: 'click' },
    { does: 'help.soloLayer', key: 'Alt', motion: 'click' },
  ],
  world: [
    { does: 'world.enter', motion: 'doubleClick' },
    { does: 'world.addByClick', motion: 'doubleClick' },
    { does: 'help.selectMore', key: 'Shift', motion: 'click' },
    { does: 'world.moveFreely', key: 'Mod', motion: 'drag' },
  ],
  tileset: [
    { does: 'help.selectTiles', motion: 'drag' },
    { does: 'help.selectMore', key: 'Mod', motion: 'click' },
    { does: 'help.clearCollision', motion: 'rightDrag' },
  ],
}
