import type { JSX, ReactElement } from 'react'
import { useStore } from 'zustand'
import type { GameMap } from '#shared/map/model'
import { bind, type Action } from '../../actions/action'
import { ActionContextMenu } from '../../actions/ActionMenu'
import type { TabProps } from '../../documents/editor'
import { EDIT_ACTIONS } from '../tools/editActions'
import { mapHand, mapView, type MapTab } from '../view'
import { STACK_ACTIONS } from './actions'
import { objectView } from './view'

/** Gives the canvas a menu while objects are being selected. The other tools have their own use for the right button. */
export function ObjectMenu({ tab, children }: TabProps<GameMap> & { children: ReactElement }): JSX.Element {
  const isSelecting = useStore(mapView(tab), ({ toolId }) => toolId === 'selectObjects')
  const actions = [...EDIT_ACTIONS.filter(({ menu, icon }) => menu && icon), ...STACK_ACTIONS]
  return (
    <ActionContextMenu disabled={!isSelecting} actions={() => actions.map((action) => bind(whereOpened(action), tab))}>
      {children}
    </ActionContextMenu>
  )
}

/** The pointer has left the canvas for the menu, but a paste belongs where it was. */
function whereOpened(action: Action<MapTab>): Action<MapTab> {
  return {
    ...action,
    run(tab) {
      mapHand(tab).setState({ pointer: objectView(tab).getState().menuAt ?? null })
      return action.run(tab)
    },
  }
}
