import { SquareArrowOutUpRight } from 'lucide-react'
import { basename } from 'pathe'
import type { JSX } from 'react'
import { DEFAULT_TEXT_PIXELS } from '#shared/adapters/styledText'
import type { Size } from '#shared/base/geometry'
import { foldName } from '#shared/base/names'
import { patched } from '#shared/base/patching'
import { hasSize, shapeBox } from '#shared/map/drawing/outlines'
import { isArt, isFlipped, typeArtOf } from '#shared/map/drawing/typeArt'
import { hasFixedSize, setFlipped, shiftWithPoints } from '#shared/map/edits/entities'
import { resizeObject } from '#shared/map/edits/objectGeometry'
import type { GameMap, MapObject, TextShape } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { TabProps } from '../../../documents/editor'
import { openPaths } from '../../../documents/open'
import { useLinkedTypes } from '../../../documents/projectTypes'
import { spriteNow, useSpritesRevision } from '../../../documents/referredDocuments'
import { animationOf, compiledOf, type SpriteShape } from '../../../spriteDrawing/playback'
import { IconButton } from '../../../ui/Button'
import { CaptionedColor, CaptionedNumber, CaptionedSelect, CaptionedSwitch } from '../../../ui/captioned'
import { commonValue } from '../../../ui/fields'
import { NumberField } from '../../../ui/NumberField'
import { Field, Hint } from '../../../ui/Section'
import { TextArea } from '../../../ui/TextField'
import { SpriteChoice } from '../SpriteChoice'

interface FieldsProps extends TabProps<GameMap> {
  objects: MapObject[]
  /** Changes each of them, as one undo step. */
  onEdit: (change: (object: MapObject) => MapObject) => void
}

/** Shown when all of the objects are sprites. */
export function SpriteFields({ tab, objects, onEdit }: FieldsProps): JSX.Element | null {
  useSpritesRevision()
  const shapes = objects.map(({ shape }) => shape).filter((shape) => shape.kind === 'sprite')
  if (shapes.length < objects.length) return null
  const set = (changes: Partial<SpriteShape>): void =>
    onEdit((each) => (each.shape.kind === 'sprite' ? patched(each, { shape: patched(each.shape, changes) }) : each))
  const file = commonValue(shapes, (shape) => shape.file)
  const sprite = file === undefined ? undefined : spriteNow(file)
  const names = sprite ? compiledOf(sprite).animations.map(({ name }) => name) : []
  const wanted = commonValue(shapes, ({ animation }) => animation ?? names[0])
  const played = sprite ? animationOf(sprite, wanted)?.name : undefined
  const isKnown = wanted !== undefined && played !== undefined && foldName(played) === foldName(wanted)
  return (
    <>
      <Field label={t('objects.shape_sprite')}>
        <SpriteChoice
          tab={tab}
          label={t('objects.shape_sprite')}
          file={file}
          placeholder={t('objects.mixed')}
          // In place of a missing file, it is most likely the same sprite, moved.
          onChange={(chosen) => set({ file: chosen, ...(sprite !== null && { animation: undefined }) })}
        />
        {sprite && file && (
          <IconButton
            icon={SquareArrowOutUpRight}
            label={t('objects.openSprite')}
            onClick={() => void openPaths([file])}
          />
        )}
      </Field>
      {sprite === null && file && <Hint>{t('objects.spriteMissing', { name: basename(file) })}</Hint>}
      {names.length > 0 && (
        <CaptionedSelect
          label={t('objects.animation')}
          value={isKnown ? played : ''}
          placeholder={wanted ?? t('objects.mixed')}
          options={names.map((name) => ({ value: name, label: name }))}
          onChange={(animation) => set({ animation })}
        />
      )}
      {played !== undefined && wanted !== undefined && !isKnown && (
        <Hint>{t('objects.animationMissing', { name: wanted })}</Hint>
      )}
      <CaptionedSwitch
        label={t('objects.flipped')}
        checked={shapes.every(({ flipX }) => flipX)}
        onChange={(on) => set({ flipX: on || undefined })}
      />
    </>
  )
}

/** Shown when all of the objects are drawn with their types' sprites or tiles. */
export function TypeArtFields({ tab, objects, onEdit }: FieldsProps): JSX.Element | null {
  const types = useLinkedTypes(tab.content)
  if (!objects.every((object) => typeArtOf(object, types))) return null
  return (
    <CaptionedSwitch
      label={t('objects.flipped')}
      checked={objects.every(isFlipped)}
      onChange={(on) => onEdit((object) => setFlipped(object, on))}
    />
  )
}

/** Shown when all of the objects have pictures, or an opacity that came from Tiled. */
export function OpacityField({ tab, objects, onEdit }: FieldsProps): JSX.Element | null {
  const types = useLinkedTypes(tab.content)
  if (!objects.every((object) => isArt(object, types) || object.opacity !== undefined)) return null
  return (
    <CaptionedNumber
      label={t('tileset.opacity')}
      value={commonValue(objects, ({ opacity = 1 }) => opacity * 100)}
      placeholder={t('objects.mixed')}
      suffix="%"
      min={0}
      max={100}
      step={5}
      onCommit={(percent) => onEdit((each) => patched(each, { opacity: percent === 100 ? undefined : percent / 100 }))}
    />
  )
}

/** Shown when all of the objects are texts. */
export function TextFields({ objects, onEdit }: FieldsProps): JSX.Element | null {
  const shapes = objects.map(({ shape }) => shape).filter((shape) => shape.kind === 'text')
  if (shapes.length < objects.length) return null
  const set = (changes: Partial<TextShape>): void =>
    onEdit((each) => (each.shape.kind === 'text' ? patched(each, { shape: patched(each.shape, changes) }) : each))
  const text = commonValue(shapes, (shape) => shape.text)
  const mixed = t('objects.mixed')
  return (
    <>
      <Field label={t('objects.shape_text')}>
        <TextArea
          label={t('objects.shape_text')}
          value={text ?? ''}
          placeholder={text === undefined ? mixed : undefined}
          onCommit={(typed) => set({ text: typed })}
        />
      </Field>
      <CaptionedNumber
        label={t('objects.fontSize')}
        value={commonValue(shapes, ({ pixelSize = DEFAULT_TEXT_PIXELS }) => pixelSize)}
        placeholder={mixed}
        suffix="px"
        min={1}
        max={1000}
        integer
        onCommit={(pixelSize) => set({ pixelSize })}
      />
      <CaptionedColor
        label={t('objects.type_color')}
        value={commonValue(shapes, ({ color = '#000000' }) => color)}
        placeholder={mixed}
        onCommit={(color) => set({ color })}
      />
    </>
  )
}

/** Far beyond any map, and near enough for sums to stay exact. */
export const FARTHEST_PIXELS = 1e9

export function GeometryFields({ tab, objects, onEdit }: FieldsProps): JSX.Element {
  const types = useLinkedTypes(tab.content)
  const sized = objects.filter(hasSize)
  const resize = (object: MapObject, size: Partial<Size>): MapObject =>
    hasFixedSize(object, types) ? object : resizeObject(tab.content, object, size)
  const common = { placeholder: t('objects.mixed'), min: -FARTHEST_PIXELS, max: FARTHEST_PIXELS }
  return (
    <>
      <Field label={t('objects.position')}>
        {(['x', 'y'] as const).map((axis) => (
          <NumberField
            key={axis}
            {...common}
            label={axis.toUpperCase()}
            prefix={axis.toUpperCase()}
            value={commonValue(objects, (object) => object[axis])}
            onCommit={(typed) =>
              onEdit((object) => shiftWithPoints(object, { x: 0, y: 0, [axis]: typed - object[axis] }, types))
            }
          />
        ))}
      </Field>
      {sized.length > 0 && (
        <Field label={t('objects.size')}>
          {(['width', 'height'] as const).map((side) => (
            <NumberField
              key={side}
              {...common}
              min={0}
              label={t(`objects.${side}`)}
              prefix={side === 'width' ? 'W' : 'H'}
              value={commonValue(sized, (object) => shapeBox(tab.content, object)[side])}
              disabled={sized.every((object) => hasFixedSize(object, types))}
              onCommit={(typed) => onEdit((object) => resize(object, { [side]: typed }))}
            />
          ))}
        </Field>
      )}
      {objects.some(({ shape }) => shape.kind !== 'point') && (
        <Field label={t('objects.rotation')}>
          <NumberField
            {...common}
            label={t('objects.rotation')}
            suffix="°"
            value={commonValue(objects, ({ rotation }) => rotation)}
            onCommit={(rotation) => onEdit((object) => patched(object, { rotation }))}
          />
        </Field>
      )}
    </>
  )
}
