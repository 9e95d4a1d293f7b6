import { noop } from 'es-toolkit'
import { useEffect, useLayoutEffect, useRef, useState, type JSX } from 'react'
import { boundsOf, type RgbaImage } from '#shared/imaging/image'
import { readImage } from '../canvas/images'
import { sampled } from '../canvas/sampled'
import { useOpeningArt } from '../documents/origins'
import css from './App.module.css'

/** In CSS pixels. */
const LONGEST_SIDE = 320
/** Each redraw slows the decoding. */
const MOST_DRAWINGS = 16

/** Shows an image while it is being sliced, above the status bar's progress. */
export function OpeningPicture(): JSX.Element | null {
  const file = useOpeningArt((state) => state.file)
  return file === undefined ? null : <ArrivingImage key={file} file={file} />
}

/** A large one fills from the top. */
function ArrivingImage({ file }: { file: string }): JSX.Element | null {
  const [sample, setSample] = useState<ImageData>()
  const canvas = useRef<HTMLCanvasElement>(null)
  useEffect(() => {
    const show = (image: RgbaImage): void =>
      setSample(sampled(image, boundsOf(image), Math.ceil(Math.max(image.width, image.height) / LONGEST_SIDE)))
    let shownRows = 0
    function showSoFar(image: RgbaImage, rows: number): void {
      if (rows - shownRows < image.height / MOST_DRAWINGS) return
      shownRows = rows
      show(image)
    }
    // The import says why it cannot be read.
    readImage({ file }, showSoFar).then(show, noop)
  }, [file])
  useLayoutEffect(() => sample && canvas.current?.getContext('2d')?.putImageData(sample, 0, 0), [sample])
  if (!sample) return null
  const { width, height } = sample
  return <canvas ref={canvas} width={width} height={height} aria-hidden data-opening className={css.opening} />
}
