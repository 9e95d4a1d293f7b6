import { Eye, Layers2, LayoutGrid, Scan } from 'lucide-react'
import type { Action } from '../../actions/action'
import type { SpriteTab } from '../view'
import { fitPreview } from './framing'
import { previewCamera, previewView } from './view'

type Toggle = 'showsAllDirections' | 'showsOnionSkin' | 'showsMarks'

function toggle(setting: Toggle, look: Pick<Action, 'icon' | 'keys' | 'separated'>): Action<SpriteTab> {
  return {
    ...look,
    label: `pose.${setting}`,
    menu: 'view',
    checked: (tab) => previewView(tab).getState()[setting],
    run: (tab) => previewView(tab).setState((view) => ({ [setting]: !view[setting] })),
  }
}

const allDirections = toggle('showsAllDirections', { icon: LayoutGrid, keys: ['D'] })

export const PREVIEW_ACTIONS: Action<SpriteTab>[] = [
  toggle('showsOnionSkin', { icon: Layers2, keys: ['O'], separated: true }),
  toggle('showsMarks', { icon: Eye, keys: ['H'] }),
  {
    ...allDirections,
    enabled: (tab) => tab.content.directions.length > 1,
    run(tab) {
      allDirections.run(tab)
      previewCamera(tab).setState({ camera: null })
    },
  },
  { label: 'pose.fit', icon: Scan, menu: 'view', keys: ['F'], run: fitPreview },
]
