import { derivedId } from '../ids'
import { DEFAULT_DURATION_MS, type Animation, type Direction, type Sprite } from './model'

export const DEFAULT_DIRECTION: Direction = { id: derivedId('direction', 'default'), name: 'default' }

export function createSprite(parts: Partial<Sprite> = {}): Sprite {
  return { kind: 'sprite', sources: [], slices: [], directions: [DEFAULT_DIRECTION], animations: [], ...parts }
}

export function createAnimation(parts: Pick<Animation, 'id' | 'name'> & Partial<Animation>): Animation {
  const timing = { mode: 'once', reverse: false, speed: 1, defaultDurationMs: DEFAULT_DURATION_MS } as const
  return { ...timing, frames: [], notifies: [], ...parts }
}
