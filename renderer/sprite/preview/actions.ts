import { Eye, Layers2, LayoutGrid, Maximize2, PanelLeftClose } from 'lucide-react'
import type { Action } from '../../actions/action'
import type { SpriteTab } from '../view'
import { fitPreview } from './framing'
import { previewCamera, previewView } from './view'

type Toggle = 'showsAllDirections' | 'showsOnionSkin' | 'showsMarks' | 'isEnlarged'

function toggle(setting: Toggle, parts: Pick<Action, 'icon' | 'keys' | 'separated'>): Action<SpriteTab> {
  return {
    ...parts,
    label: `pose.${setting}`,
    menu: 'view',
    checked: (tab) => previewView(tab).getState()[setting],
    run: (tab) => previewView(tab).setState((view) => ({ [setting]: !view[setting] })),
  }
}

/** After a change of layout, a camera that was set by hand would look at the wrong place. */
function refitting(action: Action<SpriteTab>): Action<SpriteTab> {
  return {
    ...action,
    run(tab) {
      action.run(tab)
      previewCamera(tab).setState({ camera: null })
    },
  }
}

export const PREVIEW_ACTIONS: Action<SpriteTab>[] = [
  toggle('showsOnionSkin', { icon: Layers2, keys: ['O'], separated: true }),
  toggle('showsMarks', { icon: Eye, keys: ['H'] }),
  {
    ...refitting(toggle('showsAllDirections', { icon: LayoutGrid, keys: ['D'] })),
    enabled: (tab) => tab.content.directions.length > 1 || previewView(tab).getState().showsAllDirections,
  },
  refitting(toggle('isEnlarged', { icon: PanelLeftClose, keys: ['Shift+F'] })),
  { label: 'pose.fit', icon: Maximize2, menu: 'view', keys: ['F'], run: fitPreview },
]
