import { useLayoutEffect, useRef, type JSX, type ReactNode } from 'react'
import { intersection, type Rect, type Size } from '#shared/base/geometry'
import type { Grid } from '#shared/imaging/grid'
import type { ImageRef } from '#shared/imaging/picture'
import { t } from '#shared/messages/translate'
import { usePicture, type LoadedPicture } from '../../canvas/images'
import { useThemeColors } from '../../ui/theme'
import css from './Readings.module.css'

/** One way to cut an image, to pick. */
export interface GridChoice {
  grid: Grid | null
  frames: Rect[]
  detail: string
  isInUse: boolean
  pick: () => void
}

/** In CSS pixels, where there is room. */
const VIEW = { width: 144, height: 84 }
/** Of a large image, only a corner is shown, so that a cell can be made out. */
const CELLS_DOWN = 3

export function nameOfCut(grid: Grid | null): string {
  return grid ? `${grid.width}×${grid.height}` : t('sprite.separateSprites')
}

interface Props {
  picture: ImageRef
  readings: GridChoice[]
  /** Beside the question. */
  children?: ReactNode
}

/** The same part of an image under each of its likely cuts, side by side. */
export function Readings({ picture: { file, colorKey }, readings, children }: Props): JSX.Element | null {
  const loaded = usePicture({ file, colorKey })
  if (!loaded) return null
  const area = areaToShow(loaded.pixels, readings)
  return (
    <fieldset aria-label={t('slicing.readings')} className={css.readings}>
      <header>
        <span>{t('slicing.whichReading')}</span>
        {children}
      </header>
      <div>
        {readings.map(({ grid, frames, detail, isInUse, pick }, index) => (
          <button key={index} type="button" aria-pressed={isInUse} onClick={pick}>
            <CutPicture picture={loaded} area={area} frames={frames} />
            <b>{nameOfCut(grid)}</b>
            <small>{detail}</small>
          </button>
        ))}
      </div>
    </fieldset>
  )
}

function areaToShow(image: Size, readings: GridChoice[]): Rect {
  const cells = readings.flatMap(({ grid, frames }) => (grid && frames.length > 1 ? grid : []))
  const aspect = VIEW.width / VIEW.height
  const side = Math.max(0, ...cells.map(({ width, height }) => Math.max(width / aspect, height)))
  const isOne = readings[0]?.frames.length === 1
  const height = side === 0 || isOne ? Infinity : CELLS_DOWN * side
  const [width, shownHeight] = [Math.min(image.width, height * aspect), Math.min(image.height, height)]
  // It starts where the art does.
  const { x = 0, y = 0 } = readings[0]?.frames[0] ?? {}
  return { x: Math.min(x, image.width - width), y: Math.min(y, image.height - shownHeight), width, height: shownHeight }
}

function CutPicture({ picture, area, frames }: { picture: LoadedPicture; area: Rect; frames: Rect[] }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null)
  const { accent } = useThemeColors()
  const width = Math.round(VIEW.width * devicePixelRatio)
  const height = Math.round(VIEW.height * devicePixelRatio)

  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d')
    if (!context) return
    const scale = Math.min((width - 1) / area.width, (height - 1) / area.height)
    const [left, top] = [(width - 1 - area.width * scale) / 2, (height - 1 - area.height * scale) / 2]
    const placed = (rect: Rect): [number, number, number, number] => {
      const [x, y] = [left + (rect.x - area.x) * scale, top + (rect.y - area.y) * scale]
      const [right, bottom] = [Math.round(x + rect.width * scale), Math.round(y + rect.height * scale)]
      return [Math.round(x), Math.round(y), right - Math.round(x), bottom - Math.round(y)]
    }
    context.reset()
    context.imageSmoothingEnabled = scale < 1
    context.drawImage(picture.bitmap, area.x, area.y, area.width, area.height, ...placed(area))
    context.translate(0.5, 0.5)
    context.strokeStyle = accent
    for (const frame of frames) if (intersection(frame, area)) context.strokeRect(...placed(frame))
  }, [picture, area, frames, accent, width, height])

  return <canvas ref={canvas} width={width} height={height} />
}
