import { Rig, type Art, type RigLayer } from '../adapters/Rig'
import type { Shown } from '../adapters/mount'
import { IDENTITY, mirroredIf } from '../adapters/transform'

interface Options<Of extends Art> {
  /** The sprite in that file, if it is loaded. */
  find: (file: string) => Of | undefined
  flipX?: boolean | undefined
  /** How long the attachments that keep their own time have played. */
  playedMs?: number
}

/** One frame of a sprite with all that it holds, bottom first. Nothing is heard, and no effect is spawned. */
export function stillLayers<Of extends Art>(art: Of, shown: Shown, options: Options<Of>): RigLayer<Of>[] {
  const { find, flipX, playedMs = 0 } = options
  const facing = mirroredIf(flipX, IDENTITY)
  const ignore = (): void => undefined
  const rig = new Rig(
    art,
    shown,
    { find: (_holder, file) => find(file), playSound: ignore, spawn: ignore },
    () => facing,
  )
  rig.update(playedMs)
  return rig.layers(facing)
}
