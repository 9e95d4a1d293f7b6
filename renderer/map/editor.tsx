import type { JSX } from 'react'
import type { GameMap } from '#shared/map/model'
import type { Editor, TabProps } from '../documents/editor'
import { MapCanvas } from './canvas/MapCanvas'
import { MapToolbar } from './tools/MapToolbar'
import { TOOL_ACTIONS } from './tools/tools'

function Main({ tab }: TabProps<GameMap>): JSX.Element {
  return (
    <>
      <MapToolbar tab={tab} />
      <MapCanvas tab={tab} />
    </>
  )
}

function Inspector(): null {
  return null
}

export const mapEditor: Editor<GameMap> = {
  Main,
  Inspector,
  actions: [...TOOL_ACTIONS],
}
