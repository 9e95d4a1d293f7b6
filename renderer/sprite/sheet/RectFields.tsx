import { useState, type JSX } from 'react'
import type { Rect } from '#shared/base/geometry'
import { t, type MessageKey } from '#shared/messages/translate'
import type { PlacedSlice } from '#shared/sprite/arrangement'
import { putSlice } from '#shared/sprite/edits/slices'
import { useImagesRevision } from '../../canvas/images'
import { NumberField } from '../../ui/NumberField'
import { Field } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import type { SpriteTab } from '../view'
import { shownSheet } from './view'

const NOTATIONS = ['size', 'corners'] as const

/** A slice's rectangle, typed as position and size or as two corners. The far corner is the first pixel outside it. */
export function RectFields({ tab, slice }: { tab: SpriteTab; slice: PlacedSlice }): JSX.Element | null {
  const [notation, setNotation] = useState<(typeof NOTATIONS)[number]>('size')
  useImagesRevision()
  const sheet = shownSheet(tab)
  if (!sheet) return null
  const { x, y, width, height } = slice
  const [right, bottom] = [x + width, y + height]
  const limit = sheet.image

  const field = (
    label: MessageKey,
    prefix: string,
    [min, value, max]: number[],
    change: (value: number) => Partial<Rect>,
  ): JSX.Element => (
    <NumberField
      label={t(label)}
      {...{ prefix, min, value, max }}
      integer
      onCommit={(typed) => tab.edit((sprite) => putSlice(sprite, sheet, { ...slice, ...change(typed) }))}
    />
  )

  return (
    <>
      <Field label={t('sprite.rectangle')}>
        <Segmented
          label={t('sprite.rectangle')}
          value={notation}
          options={NOTATIONS.map((value) => ({ value, label: t(`sprite.by_${value}`) }))}
          onChange={setNotation}
        />
      </Field>
      {notation === 'size' ? (
        <>
          <Field label={t('sprite.position')}>
            {field('sprite.sliceX', 'X', [0, x, limit.width - 1], (x) => ({ x }))}
            {field('sprite.sliceY', 'Y', [0, y, limit.height - 1], (y) => ({ y }))}
          </Field>
          <Field label={t('sprite.size')}>
            {field('sprite.sliceWidth', 'W', [1, width, limit.width - x], (width) => ({ width }))}
            {field('sprite.sliceHeight', 'H', [1, height, limit.height - y], (height) => ({ height }))}
          </Field>
        </>
      ) : (
        <>
          <Field label={t('sprite.topLeft')}>
            {field('sprite.sliceLeft', 'X', [0, x, limit.width - 1], (x) => ({
              x,
              width: x < right ? right - x : width,
            }))}
            {field('sprite.sliceTop', 'Y', [0, y, limit.height - 1], (y) => ({
              y,
              height: y < bottom ? bottom - y : height,
            }))}
          </Field>
          <Field label={t('sprite.bottomRight')}>
            {field('sprite.sliceRight', 'X', [x + 1, right, limit.width], (edge) => ({ width: edge - x }))}
            {field('sprite.sliceBottom', 'Y', [y + 1, bottom, limit.height], (edge) => ({ height: edge - y }))}
          </Field>
        </>
      )}
    </>
  )
}
