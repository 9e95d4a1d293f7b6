import { derivedId } from '../../base/ids'
import type { Room, World } from '../../world/model'
import type { LdtkLevel, LdtkWorld } from './schema'

/** In pixels, between levels in a line. They are no neighbours in LDtk, so they must not touch. */
const GAP = 64

const roomId = ({ uid, identifier }: LdtkLevel): string => derivedId('room', uid, identifier)

export function toWorld(world: LdtkWorld, fileOf: (level: LdtkLevel) => string, start?: LdtkLevel): World {
  const { worldLayout: layout, worldGridWidth: width, worldGridHeight: height } = world
  let along = 0
  const rooms = world.levels.map((level): Room => {
    const { worldX, worldY, worldDepth: depth, pxWid, pxHei } = level
    const inLine = { LinearHorizontal: { x: along, y: 0 }, LinearVertical: { x: 0, y: along } }
    along += (layout === 'LinearHorizontal' ? pxWid : pxHei) + GAP
    const place = layout === 'Free' || layout === 'GridVania' ? { x: worldX, y: worldY } : inLine[layout]
    return {
      id: roomId(level),
      file: fileOf(level),
      ...place,
      ...(depth !== 0 && { depth }),
    }
  })
  return {
    kind: 'world',
    ...(start && { start: roomId(start) }),
    ...(layout === 'GridVania' && width && height && { grid: { width, height } }),
    rooms,
  }
}
