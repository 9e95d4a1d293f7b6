import pLimit from 'p-limit'
import { useEffect, useState, type JSX } from 'react'
import { slicesOfAnimations } from '#shared/sprite/edits/regroup'
import { createSprite } from '#shared/sprite/create'
import type { Animation, Sprite } from '#shared/sprite/model'
import { call } from '../bridge/call'
import { Strip } from '../explorer/AssetPicture'
import { withUrl, type LoadedThumbnail } from '../explorer/thumbnails'
import css from './packs.module.css'

/** By animation, which is a new object after any edit, and then by size. */
const drawn = new WeakMap<Animation, Map<number, LoadedThumbnail | null>>()
/** Few, so that what has been scrolled past is never asked for. */
const limitDrawing = pLimit(2)

interface Props {
  sprite: Sprite
  animation: Animation | undefined
  /** In CSS pixels. */
  size: number
}

export function Playing({ sprite, animation, size }: Props): JSX.Element {
  const side = Math.floor(size * devicePixelRatio)
  const [latest, setLatest] = useState<LoadedThumbnail | null>()
  useEffect(() => {
    let isWanted = true
    void limitDrawing(async () => {
      const thumbnail = isWanted && animation ? await draw(sprite, animation, side) : null
      if (isWanted) setLatest(thumbnail)
    })
    return () => void (isWanted = false)
  }, [sprite, animation, side])
  const thumbnail = (animation && drawn.get(animation)?.get(side)) ?? latest
  return (
    <span className={css.playing} style={{ width: size, height: size }}>
      {thumbnail && <Strip thumbnail={thumbnail} side={side} plays />}
    </span>
  )
}

async function draw(sprite: Sprite, animation: Animation, side: number): Promise<LoadedThumbnail | null> {
  const known = drawn.get(animation)?.get(side)
  if (known !== undefined) return known
  const slices = slicesOfAnimations(sprite, [animation.id])
  const file = slices[0]?.picture.file
  if (file === undefined) return null
  const unsaved = createSprite({ directions: sprite.directions, pivot: sprite.pivot, slices, animations: [animation] })
  // The import has reported a picture that cannot be read. Here it is only blank.
  const result = await call('thumbnail', { file, side, unsaved }).catch(() => null)
  const thumbnail = result && withUrl(result)
  drawn.set(animation, (drawn.get(animation) ?? new Map<number, LoadedThumbnail | null>()).set(side, thumbnail))
  return thumbnail
}
