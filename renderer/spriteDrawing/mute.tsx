import { Volume2, VolumeX } from 'lucide-react'
import type { JSX } from 'react'
import type { Action } from '../actions/action'
import { ActionButton } from '../actions/ActionButton'
import { useMute } from '../documents/sounds'
import type { Tab } from '../documents/Tab'

type AnyTab = Pick<Tab, 'announce' | 'subscribe'>

/** For every preview and playtest. */
export const toggleMute: Action<AnyTab> = {
  label: 'effects.mute',
  icon: VolumeX,
  menu: 'view',
  checked: () => useMute.getState().isMuted,
  run(tab) {
    useMute.setState(({ isMuted }) => ({ isMuted: !isMuted }))
    tab.announce()
  },
}

export function MuteButton({ tab }: { tab: AnyTab }): JSX.Element {
  const { isMuted } = useMute()
  return <ActionButton action={isMuted ? toggleMute : { ...toggleMute, icon: Volume2 }} tab={tab} />
}
