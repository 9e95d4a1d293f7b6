import { ArrowUp, Film, Plus, Trash2, X } from 'lucide-react'
import { useEffect, useState, type JSX } from 'react'
import { useStore } from 'zustand'
import { patched } from '#shared/base/patching'
import type { TileKey } from '#shared/map/cell'
import { tileShownAt } from '#shared/map/drawing/blits'
import type { AnnotationEdit } from '#shared/map/edits/properties'
import { animateTile, changeMarks, markOfTile, setTiles, updateTiles } from '#shared/map/edits/tiles'
import type { TileFrame, Tileset } from '#shared/map/model'
import { tileIdOf, tileSource } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import type { UsesTypes } from '#shared/types/model'
import { ActionButtons } from '../../actions/ActionButton'
import { usePicture } from '../../canvas/images'
import { TileThumbnail } from '../../canvas/Thumbnail'
import { PropertiesEditor, TypeField } from '../../properties/PropertiesEditor'
import { Button, IconButton } from '../../ui/Button'
import { CaptionedNumber } from '../../ui/captioned'
import { commonValue } from '../../ui/fields'
import { NumberField } from '../../ui/NumberField'
import { Hint, Row, Section } from '../../ui/Section'
import { DEFAULT_FRAME_MS, removeTiles } from '../canvas/tools'
import { CollisionFields } from '../CollisionFields'
import { findUsesInTileset } from '../places'
import { relinkImage } from '../source/choose'
import { FileField } from '../source/FileField'
import {
  chooseTool,
  editTileset,
  inTileset,
  selectedKeys,
  selectTiles,
  tileName,
  tilesetView,
  type TilesetProps,
} from '../view'
import css from './TilesPage.module.css'

/** The settings of the selected tiles. Each edit applies to them all. */
export function TilesPage({ tab, tileset }: TilesetProps): JSX.Element {
  useStore(tilesetView(tab), (state) => state.keys)
  const keys = selectedKeys(tab)
  const tiles = keys.map((key) => tileset.tiles.get(key) ?? {})
  const image = keys.length === 1 ? tiles[0]?.image : undefined
  const isMissing = usePicture(image) === null
  const [first] = keys
  if (first === undefined) {
    return (
      <Section title={t('tileset.page_tiles')}>
        <Hint>{t('tileset.noTilesSelected')}</Hint>
      </Section>
    )
  }

  const types = [...tileset.tiles.values()].flatMap(({ type }) => type ?? [])
  const onEdit = (edit: AnnotationEdit, link: UsesTypes = {}): void =>
    editTileset(tab, (content) => patched(updateTiles(content, keys, edit), link))
  const annotated = { tab, user: tileset, owners: tiles, onEdit }
  const title = keys.length === 1 ? tileName(tileset, first) : t('tileset.tileCount', { count: keys.length })
  return (
    <>
      <Section
        title={title}
        tools={<ActionButtons actions={[findUsesInTileset, ...(tileset.image ? [] : [removeTiles])]} tab={tab} />}
      >
        {image && (
          <FileField
            label={t('tileset.image')}
            file={image.file}
            isMissing={isMissing}
            choose={() => relinkImage(tab, image.file)}
          />
        )}
        <CollisionFields
          key={keys.join()}
          label={t('tileset.collision')}
          marked={tiles.map((tile) => markOfTile(tile, tileset))}
          picture={tileSource(tileset, first)}
          tab={tab}
          toEdit={(change) => inTileset(tab, (content) => changeMarks(content, keys, change))}
        />
        <CaptionedNumber
          label={t('tileset.probability')}
          value={commonValue(tiles, ({ probability = 1 }) => probability)}
          placeholder={t('objects.mixed')}
          min={0}
          step={0.1}
          onCommit={(weight) =>
            editTileset(tab, (content) => setTiles(content, keys, { probability: weight === 1 ? undefined : weight }))
          }
        />
        <TypeField {...annotated} known={types} />
      </Section>
      <TileAnimation tab={tab} tileset={tileset} tile={first} selection={keys} />
      <PropertiesEditor {...annotated} />
    </>
  )
}

const DURATION = { suffix: 'ms', min: 1, step: 10, integer: true }

type AnimationProps = TilesetProps & { tile: TileKey; selection: TileKey[] }

/** The frames of `tile`, which is the first of the selection. */
function TileAnimation({ tab, tileset, tile, selection }: AnimationProps): JSX.Element {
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

  const frameRow = (frame: TileFrame, index: number): JSX.Element => (
    <Row key={index}>
      <span className={css.frame}>
        <TileThumbnail tileset={tileset} tile={frame.tile} size={24} />
        {tileIdOf(tileset, frame.tile)}
      </span>
      <NumberField
        label={t('tileset.frameDuration', { index })}
        value={frame.durationMs}
        onCommit={(durationMs) => setFrames(frames.with(index, { ...frame, durationMs }))}
        {...DURATION}
      />
      <IconButton
        icon={ArrowUp}
        label={t('tileset.frameEarlier', { index })}
        disabled={index === 0}
        onClick={() => setFrames(frames.toSpliced(index, 1).toSpliced(index - 1, 0, frame))}
      />
      <IconButton
        icon={X}
        label={t('tileset.removeFrame', { index })}
        onClick={() => setFrames(frames.toSpliced(index, 1))}
      />
    </Row>
  )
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
          {frames.map(frameRow)}
        </>
      )}
    </Section>
  )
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
