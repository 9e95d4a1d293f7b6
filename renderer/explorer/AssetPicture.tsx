import { clsx } from 'clsx'
import { sum } from 'es-toolkit'
import { CircleStop, Folder } from 'lucide-react'
import { createElement, useEffect, useRef, type JSX } from 'react'
import type { Asset } from '../workspace/assets'
import { fileIcon } from '../workspace/fileIcon'
import css from './AssetPicture.module.css'
import { useSound } from './sound'
import { useThumbnail, type LoadedThumbnail } from './thumbnails'

interface Props {
  asset: Asset
  /** In CSS pixels. */
  size: number
  /** Otherwise it shows its first frame. */
  plays: boolean
}

/** An asset's thumbnail, or its icon when it has none. */
export function AssetPicture(props: Props): JSX.Element {
  const { asset, size } = props
  const { kind, path } = asset
  const isPlaying = useSound(({ playing }) => playing === path)
  const isDrawn = kind !== 'folder' && kind !== 'sound' && kind !== 'other'
  const icon = createElement(kind === 'folder' ? Folder : isPlaying ? CircleStop : fileIcon(path))
  return (
    <span className={clsx(css.picture, isPlaying && css.playing)} style={{ width: size, height: size }}>
      {isDrawn ? <Drawn key={path} {...props} icon={icon} /> : icon}
    </span>
  )
}

function Drawn({ asset, size, plays, icon }: Props & { icon: JSX.Element }): JSX.Element {
  const side = Math.floor(size * devicePixelRatio)
  const thumbnail = useThumbnail(asset.path, side)
  return thumbnail ? <Strip thumbnail={thumbnail} side={side} plays={plays} /> : icon
}

export function Strip({
  thumbnail,
  side,
  plays,
}: {
  thumbnail: LoadedThumbnail
  side: number
  plays: boolean
}): JSX.Element {
  const { url, width, height, durationsMs } = thumbnail
  const image = useRef<HTMLImageElement>(null)
  useEffect(() => {
    if (!plays || durationsMs.length < 2 || matchMedia('(prefers-reduced-motion: reduce)').matches) return undefined
    // The compositor plays it, so that a screenful costs the page's own thread nothing.
    const playing = image.current?.animate(keyframesOf(durationsMs), {
      duration: sum(durationsMs),
      iterations: Infinity,
    })
    return () => playing?.cancel()
  }, [durationsMs, plays])

  // Whole device pixels, so that pixel art stays even.
  const scale = Math.floor(side / Math.max(width, height)) / devicePixelRatio
  return (
    <span className={css.frame} style={{ width: width * scale, height: height * scale }}>
      <img ref={image} src={url} alt="" draggable={false} />
    </span>
  )
}

function keyframesOf(durationsMs: number[]): Keyframe[] {
  const frames = durationsMs.map((_, index) => ({
    offset: sum(durationsMs.slice(0, index)) / sum(durationsMs),
    transform: `translateX(${(-100 * index) / durationsMs.length}%)`,
    easing: 'step-end',
  }))
  return [...frames, { ...frames.at(-1), offset: 1 }]
}
