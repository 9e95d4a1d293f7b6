import { useLayoutEffect, useRef, type JSX } from 'react'
import { boundsOf } from '#shared/imaging/image'
import { useImage } from '../canvas/images'
import { sampled } from '../canvas/sampled'
import { useOpeningArt } from '../documents/origins'
import css from './App.module.css'

/** In CSS pixels. */
const LONGEST_SIDE = 320

/** Art that takes long to cut shows meanwhile, over the status bar that tells how far that is. */
export function OpeningPicture(): JSX.Element | null {
  const file = useOpeningArt((state) => state.file)
  const image = useImage(file === undefined ? undefined : { file })
  const canvas = useRef<HTMLCanvasElement>(null)
  useLayoutEffect(() => {
    if (!image || !canvas.current) return
    const sample = sampled(image, boundsOf(image), Math.ceil(Math.max(image.width, image.height) / LONGEST_SIDE))
    Object.assign(canvas.current, { width: sample.width, height: sample.height })
    canvas.current.getContext('2d')?.putImageData(sample, 0, 0)
  }, [image])
  return image ? <canvas ref={canvas} aria-hidden data-opening className={css.opening} /> : null
}
