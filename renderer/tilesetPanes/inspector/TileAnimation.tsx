import { ArrowUp, Film, Plus, Trash2, X } from 'lucide-react'
import { useEffect, useState, type JSX } from 'react'
import { useStore } from 'zustand'
import type { TileKey } from '#shared/map/cell'
import { tileShownAt } from '#shared/map/drawing/blits'
import { animateTile } from '#shared/map/edits/tiles'
import type { TileFrame, Tileset } from '#shared/map/model'
import { tileIdOf } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import { TileThumbnail } from '../../canvas/Thumbnail'
import { Button, IconButton } from '../../ui/Button'
import { CaptionedNumber } from '../../ui/captioned'
import { commonValue } from '../../ui/fields'
import { NumberField } from '../../ui/NumberField'
import { Hint, Row, Section } from '../../ui/Section'
import { DEFAULT_FRAME_MS } from '../canvas/tools'
import { chooseTool, editTileset, selectTiles, tilesetView, type TilesetProps } from '../view'
import css from './TileAnimation.module.css'

const DURATION = { suffix: 'ms', min: 1, step: 10, integer: true }

/** The frames of `tile`, which is the first of the selection. */
export function TileAnimation({
  tab,
  tileset,
  tile,
  selection,
}: TilesetProps & { tile: TileKey; selection: TileKey[] }): JSX.Element {
  const isAdding = useStore(tilesetView(tab), ({ tool }) => tool === 'frames')
  const frames = tileset.tiles.get(tile)?.animation ?? []
  const setFrames = (changed: TileFrame[]): void => editTileset(tab, (content) => animateTile(content, tile, changed))

  function animateFromSelection(): void {
    setFrames(selection.map((key) => ({ tile: key, durationMs: DEFAULT_FRAME_MS })))
    selectTiles(tab, [tile])
  }

  if (selection.length > 1) {
    return (
      <Section title={t('tileset.animation')}>
        <Button icon={Film} onClick={animateFromSelection}>
          {t('tileset.animateFirst')}
        </Button>
      </Section>
    )
  }

  const tools = (
    <>
      <IconButton
        icon={Plus}
        label={t('tileset.tool_frames')}
        aria-pressed={isAdding}
        onClick={() => chooseTool(tab, isAdding ? 'select' : 'frames')}
      />
      <IconButton
        icon={Trash2}
        label={t('tileset.clearAnimation')}
        disabled={frames.length === 0}
        onClick={() => setFrames([])}
      />
    </>
  )
  return (
    <Section title={t('tileset.animation')} count={frames.length || undefined} tools={tools}>
      {frames.length === 0 ? (
        <Hint>{t('tileset.noAnimation')}</Hint>
      ) : (
        <>
          <Playing tileset={tileset} tile={tile} />
          <CaptionedNumber
            label={t('tileset.everyFrame')}
            value={commonValue(frames, ({ durationMs }) => durationMs)}
            placeholder={t('objects.mixed')}
            onCommit={(durationMs) => setFrames(frames.map((frame) => ({ ...frame, durationMs })))}
            {...DURATION}
          />
          <Frames tileset={tileset} frames={frames} onChange={setFrames} />
        </>
      )}
    </Section>
  )
}

function Frames(props: {
  tileset: Tileset
  frames: TileFrame[]
  onChange: (frames: TileFrame[]) => void
}): JSX.Element[] {
  const { tileset, frames, onChange } = props
  return frames.map((frame, index) => (
    <Row key={index}>
      <span className={css.frame}>
        <TileThumbnail tileset={tileset} tile={frame.tile} size={24} />
        {tileIdOf(tileset, frame.tile)}
      </span>
      <NumberField
        label={t('tileset.frameDuration', { index })}
        value={frame.durationMs}
        onCommit={(durationMs) => onChange(frames.with(index, { ...frame, durationMs }))}
        {...DURATION}
      />
      <IconButton
        icon={ArrowUp}
        label={t('tileset.frameEarlier', { index })}
        disabled={index === 0}
        onClick={() => onChange(frames.toSpliced(index, 1).toSpliced(index - 1, 0, frame))}
      />
      <IconButton
        icon={X}
        label={t('tileset.removeFrame', { index })}
        onClick={() => onChange(frames.toSpliced(index, 1))}
      />
    </Row>
  ))
}

function Playing({ tileset, tile }: { tileset: Tileset; tile: TileKey }): JSX.Element {
  const [shown, setShown] = useState(tile)
  useEffect(() => {
    let request = requestAnimationFrame(function show(timeMs) {
      setShown(tileShownAt(tileset, tile, timeMs))
      request = requestAnimationFrame(show)
    })
    return () => cancelAnimationFrame(request)
  }, [tileset, tile])
  return (
    <div className={css.playing}>
      <TileThumbnail tileset={tileset} tile={shown} size={64} />
    </div>
  )
}
