import type { JSX } from 'react'
import type { World } from '#shared/world/model'
import { nameOfRoom } from '#shared/world/rooms'
import type { Editor, TabProps } from '../documents/editor'
import { useContent } from '../documents/Tab'
import { Hint } from '../ui/Section'

function Rooms({ tab }: TabProps<World>): JSX.Element {
  return <Hint>{useContent(tab).rooms.map(nameOfRoom).join(', ')}</Hint>
}

export const worldEditor: Editor<World> = { Main: Rooms, Inspector: () => null, actions: [] }
