import { Globe } from 'lucide-react'
import { roomToward } from '#shared/world/layout'
import type { Room } from '#shared/world/model'
import { actionOn, type Action } from '../../actions/action'
import { roomOf, showWorldOf, takeOutOfWorld, worldOf } from '../../rooms/membership'
import { ARROW_NAMES, ARROWS } from '../../ui/keys'
import type { MapTab } from '../view'
import { goTo, roomsAround } from './neighbours'
import { askForNewWorld } from './newWorld'

export const showWorld = actionOn(
  worldOf,
  { label: 'world.show', icon: Globe, menu: 'editor', keys: ['Shift+M'] },
  showWorldOf,
)

const GOING = ARROW_NAMES.map((name) => {
  function next(tab: MapTab): Room | undefined {
    const own = roomOf(tab)
    return own && !tab.isInGesture ? roomToward(roomsAround(tab), own, ARROWS[name]) : undefined
  }
  return actionOn(next, { label: `world.go${name}`, keys: [`Alt+Arrow${name}`] }, goTo)
})

export const WORLD_ACTIONS: Action<MapTab>[] = [
  {
    label: 'world.new',
    menu: 'editor',
    separated: true,
    enabled: (tab) => tab.content.world === undefined,
    run: askForNewWorld,
  },
  showWorld,
  {
    label: 'world.leave',
    menu: 'editor',
    enabled: (tab) => tab.content.world !== undefined,
    run: (tab) => takeOutOfWorld(tab.source, tab.content.world ?? '', [tab.document.file ?? '']),
  },
  ...GOING,
]
