import { ChevronLeft, ChevronRight, CircleAlert, Maximize2, TriangleAlert } from 'lucide-react'
import { basename } from 'pathe'
import { useEffect, useState, type JSX } from 'react'
import { Image as KonvaImage, Layer } from 'react-konva'
import { describeProblem, type Problem } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import type { PreviewFile } from '#shared/pipeline/export/results'
import { useJobs } from '../bridge/call'
import { createCameraStore } from '../canvas/camera'
import { Checkerboard } from '../canvas/Checkerboard'
import { Viewport } from '../canvas/Viewport'
import { fetchPixels } from '../canvas/fetchPixels'
import { toBitmap } from '../canvas/images'
import { IconButton } from '../ui/Button'
import { Placeholder } from '../ui/Placeholder'
import css from './PageView.module.css'
import { describeFill, describeSize } from './wording'

interface Props {
  previewId: string | undefined
  images: PreviewFile[]
  image: PreviewFile | undefined
  problems: Problem[]
  isBusy: boolean
  onChoose: (name: string) => void
}

/** One of the export's images, as it would be written. */
export function PageView({ previewId, images, image, problems, isBusy, onChoose }: Props): JSX.Element {
  const [camera] = useState(createCameraStore)
  const bitmap = usePreviewImage(previewId, image?.name)
  const area = bitmap && { x: 0, y: 0, width: bitmap.width, height: bitmap.height }
  const size = image?.page ?? area
  const index = image ? images.indexOf(image) : -1
  const [previous, next] = [images[index - 1], images[index + 1]]

  return (
    <div className={css.view}>
      <header>
        <h3 title={image?.name}>{image?.name}</h3>
        <span>{size && describeSize(size)}</span>
        <span className={css.fill}>{image?.page && describeFill(image.page)}</span>
        {images.length > 1 && (
          <>
            <IconButton
              icon={ChevronLeft}
              label={t('export.previousImage')}
              disabled={!previous}
              onClick={() => previous && onChoose(previous.name)}
            />
            <span>{`${index + 1} / ${images.length}`}</span>
            <IconButton
              icon={ChevronRight}
              label={t('export.nextImage')}
              disabled={!next}
              onClick={() => next && onChoose(next.name)}
            />
          </>
        )}
        {area && (
          <IconButton icon={Maximize2} label={t('export.fit')} onClick={() => camera.setState({ camera: null })} />
        )}
        {isBusy && <Progress />}
      </header>
      {area ? (
        <Viewport label={t('export.preview')} store={camera} content={area}>
          {({ camera: { zoom } }) => (
            <Layer imageSmoothingEnabled={zoom < 1}>
              <Checkerboard area={area} zoom={zoom} />
              <KonvaImage image={bitmap} />
            </Layer>
          )}
        </Viewport>
      ) : (
        <Placeholder>{t(isBusy || image ? 'export.packing' : 'export.noImages')}</Placeholder>
      )}
      {problems.length > 0 && <ProblemList problems={problems} />}
    </div>
  )
}

function Progress(): JSX.Element {
  const fraction = useJobs(({ jobs }) => jobs.at(-1)?.fraction ?? 0)
  return <progress className={css.progress} aria-label={t('export.packing')} value={fraction} />
}

function ProblemList({ problems }: { problems: Problem[] }): JSX.Element {
  return (
    <div role="alert" className={css.problems}>
      {problems.map((problem, index) => (
        <p key={index} data-severity={problem.severity}>
          {problem.severity === 'error' ? <CircleAlert /> : <TriangleAlert />}
          {describeProblem({ ...problem, file: basename(problem.file) })}
        </p>
      ))}
    </div>
  )
}

/** The last image stays until the next has arrived, so that changing a setting does not blink. */
function usePreviewImage(id: string | undefined, name: string | undefined): ImageBitmap | undefined {
  const [bitmap, setBitmap] = useState<ImageBitmap>()
  useEffect(() => {
    if (id === undefined || name === undefined) return undefined
    let isWanted = true
    const show = (fetched?: ImageBitmap): void => (isWanted ? setBitmap(fetched) : undefined)
    fetchPixels(`/preview?${new URLSearchParams({ id, name })}`)
      .then(toBitmap)
      .then(show, () => show())
    return () => {
      isWanted = false
    }
  }, [id, name])
  return name === undefined ? undefined : bitmap
}
