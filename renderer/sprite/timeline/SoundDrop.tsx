import { useCallback, useRef, useState, type DragEvent, type DOMAttributes, type JSX } from 'react'
import { hasExtension, SOUND_EXTENSIONS } from '#shared/base/extensions'
import { newId } from '#shared/base/ids'
import { stemOf } from '#shared/base/names'
import { addNotifies, setSoundOrEffect } from '#shared/sprite/edits/notifies'
import type { NotifyId } from '#shared/sprite/model'
import { readSound, speaker, useMute } from '../../documents/sounds'
import { attempt } from '../../notices/notices'
import { DRAGGED_SOUND, isSoundDrag, useDropHandler } from '../../ui/fileDrop'
import { isPlaying, shownIndex } from '../playback/Player'
import { selectNotifies } from '../playback/selection'
import { currentAnimation, type SpriteTab } from '../view'
import type { TimelineSnapshot } from './gestures'
import css from './Timeline.module.css'

/** A frame, by its index, and the marker on it that is under the pointer. */
interface Aim {
  frame: number
  notify?: NotifyId
}

interface SoundDrop {
  /** For the element that holds the frames and the lanes. */
  handlers: Pick<DOMAttributes<Element>, 'onDragOver' | 'onDragLeave' | 'onDrop'>
  highlight: JSX.Element | false
}

/** Takes a sound from the system or the asset browser. One that is dropped elsewhere goes on the frame that shows. */
export function useSoundDrop({ tab, layout, xOf }: TimelineSnapshot): SoundDrop {
  const [hovered, setHovered] = useState<number>()
  // The window hears of a file from the system after the timeline has, and only then learns its path.
  const dropped = useRef<Aim>(undefined)
  useDropHandler(
    useCallback(
      (file) => {
        const aim = dropped.current ?? { frame: shownIndex(tab) }
        dropped.current = undefined
        return hasExtension(file, SOUND_EXTENSIONS) ? addSound(tab, file, aim) : undefined
      },
      [tab],
    ),
  )

  function aimOf(event: DragEvent<Element>): Aim {
    const marker = event.target instanceof Element ? event.target.closest<HTMLElement>('[data-notify]') : null
    return { frame: layout.positionAt(xOf(event)).frame, notify: marker?.dataset.notify }
  }

  const handlers: SoundDrop['handlers'] = {
    onDragOver(event) {
      if (!isSoundDrag(event.dataTransfer)) return
      event.preventDefault()
      setHovered(aimOf(event).frame)
    },
    onDragLeave: () => setHovered(undefined),
    onDrop(event) {
      setHovered(undefined)
      const [aim, file] = [aimOf(event), event.dataTransfer.getData(DRAGGED_SOUND)]
      if (file) void attempt(() => addSound(tab, file, aim))
      else if (event.dataTransfer.files.length === 1) dropped.current = aim
    },
  }
  const highlight = hovered !== undefined && (
    <span className={css.dropFrame} style={{ translate: layout.leftOf(hovered), width: layout.widthOf(hovered) }} />
  )
  return { handlers, highlight }
}

/** Gives it to the notify that is aimed at, or else to a new one that is named after it. */
async function addSound(tab: SpriteTab, sound: string, aim: Aim): Promise<void> {
  const animation = currentAnimation(tab)
  const frame = animation?.frames[aim.frame]?.id
  if (!animation || frame === undefined) return
  const decoded = await readSound(sound)
  const id = aim.notify ?? newId()
  tab.edit((sprite) =>
    aim.notify === undefined
      ? addNotifies(sprite, animation.id, [{ id, name: stemOf(sound), frame, sound }])
      : setSoundOrEffect(sprite, animation.id, [id], { sound }),
  )
  selectNotifies(tab, [id])
  if (!isPlaying(tab) && !useMute.getState().isMuted) speaker.play(decoded, 0)
}
