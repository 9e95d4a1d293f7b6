import { z } from 'zod'
import { path } from '../../document/fields'
import { worldGrid, worldPosition } from '../../world/kind'

const room = z.object({
  name: z.string().min(1),
  file: path,
  x: worldPosition,
  y: worldPosition,
  width: z.int().min(1),
  height: z.int().min(1),
  left: z.int().optional(),
  top: z.int().optional(),
  depth: z.int().optional(),
})

export const exportedRoomsSchema = z.object({
  name: z.string(),
  start: z.string(),
  grid: worldGrid.optional(),
  rooms: z.array(room),
})
