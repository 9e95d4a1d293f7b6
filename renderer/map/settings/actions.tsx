import { Scaling, Shrink } from 'lucide-react'
import { contentBounds, resizeMap } from '#shared/map/edits/resize'
import type { Action } from '../../actions/action'
import { showDialog } from '../../ui/Dialog'
import type { MapTab } from '../view'
import { ResizeDialog } from './ResizeDialog'

export const resize: Action<MapTab> = {
  label: 'tileset.resizeMap',
  icon: Scaling,
  menu: 'editor',
  separated: true,
  run: (tab) => showDialog((close) => <ResizeDialog tab={tab} close={close} />),
}

const fitToContent: Action<MapTab> = {
  label: 'tileset.fitMapToContent',
  icon: Shrink,
  menu: 'editor',
  run: (tab) => tab.edit((map) => resizeMap(map, contentBounds(map) ?? map.bounds)),
}

export const SETTINGS_ACTIONS = [resize, fitToContent]
