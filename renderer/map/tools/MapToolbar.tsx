import { Fragment, type JSX } from 'react'
import { useStore } from 'zustand'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { ActionButton } from '../../actions/ActionButton'
import type { TabProps } from '../../documents/editor'
import { Toolbar, ToolbarDivider } from '../../ui/Toolbar'
import { mapView } from '../view'
import { currentTool, TOOL_ACTIONS } from './tools'

export function MapToolbar({ tab }: TabProps<GameMap>): JSX.Element {
  const { Options } = useStore(mapView(tab), () => currentTool(tab))
  return (
    <Toolbar label={t('map.tools')}>
      {TOOL_ACTIONS.map((action, index) => (
        <Fragment key={action.label}>
          {action.separated && index > 0 && <ToolbarDivider />}
          <ActionButton action={action} tab={tab} />
        </Fragment>
      ))}
      {Options && <Options tab={tab} />}
    </Toolbar>
  )
}
