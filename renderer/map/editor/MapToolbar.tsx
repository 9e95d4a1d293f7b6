import type { JSX } from 'react'
import { useStore } from 'zustand'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { ActionButtons } from '../../actions/ActionButton'
import type { TabProps } from '../../documents/editor'
import { Toolbar, ToolbarDivider, ToolbarSpace } from '../../ui/Toolbar'
import { PlayButton } from '../play/PlayHud'
import { mapView } from '../view'
import { TRANSFORM_ACTIONS } from './editActions'
import { currentTool, TOOL_ACTIONS } from './tools'
import { OVERLAY_ACTIONS, ZOOM_ACTIONS } from './viewActions'

export function ToolStrip({ tab }: TabProps<GameMap>): JSX.Element {
  return (
    <Toolbar label={t('map.tools')} vertical>
      <ActionButtons divided tab={tab} actions={TOOL_ACTIONS} />
    </Toolbar>
  )
}

/** The options of the active tool, and the view's. */
export function MapToolbar({ tab }: TabProps<GameMap>): JSX.Element {
  const { Options, hidesTransforms } = useStore(mapView(tab), () => currentTool(tab))
  return (
    <Toolbar label={t('map.options')}>
      <PlayButton tab={tab} />
      {!hidesTransforms && (
        <>
          <ToolbarDivider />
          <ActionButtons divided tab={tab} actions={TRANSFORM_ACTIONS} />
        </>
      )}
      {Options && (
        <>
          <ToolbarDivider />
          <Options tab={tab} />
        </>
      )}
      <ToolbarSpace />
      <ActionButtons divided tab={tab} actions={[...OVERLAY_ACTIONS, ...ZOOM_ACTIONS]} />
    </Toolbar>
  )
}
