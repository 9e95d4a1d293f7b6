import { VolumeX } from 'lucide-react'
import type { Action } from '../actions/action'
import { useMute } from '../documents/sounds'
import type { Tab } from '../documents/Tab'

/** For every preview and playtest. */
export const toggleMute: Action<Pick<Tab, 'announce' | 'subscribe'>> = {
  label: 'effects.mute',
  icon: VolumeX,
  menu: 'view',
  checked: () => useMute.getState().isMuted,
  run(tab) {
    useMute.setState(({ isMuted }) => ({ isMuted: !isMuted }))
    tab.announce()
  },
}
