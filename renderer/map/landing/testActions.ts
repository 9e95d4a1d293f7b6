import { ArrowDownToDot, Videotape } from 'lucide-react'
import type { Action } from '../../actions/action'
import { lastRun } from '../play/view'
import type { MapTab } from '../view'
import { currentDrop } from './dropView'
import { keepAsTest } from './testView'

export const keepDrop: Action<MapTab> = {
  label: 'playtest.keepDrop',
  icon: ArrowDownToDot,
  menu: 'editor',
  enabled: (tab) => currentDrop(tab) !== undefined,
  run(tab) {
    const drop = currentDrop(tab)
    if (drop) keepAsTest(tab, { kind: 'drop', ...drop })
  },
}

const keepRun: Action<MapTab> = {
  label: 'playtest.keepRun',
  icon: Videotape,
  menu: 'editor',
  enabled: (tab) => lastRun(tab).getState().run !== undefined,
  run(tab) {
    const { run } = lastRun(tab).getState()
    if (run) keepAsTest(tab, { kind: 'run', ...run.start, route: [...run.steps] })
  },
}

export const TEST_ACTIONS = [keepDrop, keepRun]
