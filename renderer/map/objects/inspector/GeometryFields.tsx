import type { JSX } from 'react'
import { patched } from '#shared/base/patching'
import { shapeBox } from '#shared/map/drawing/outlines'
import { hasSize, resizeObject } from '#shared/map/edits/objectGeometry'
import { t } from '#shared/messages/translate'
import { commonValue } from '../../../ui/commonValue'
import { NumberField } from '../../../ui/NumberField'
import { Field } from '../../../ui/Section'
import type { FieldsProps } from './ShapeFields'

/** Far beyond any map, and near enough for sums to stay exact. */
export const FARTHEST_PIXELS = 1e9

export function GeometryFields({ tab, objects, onEdit }: FieldsProps): JSX.Element {
  const sized = objects.filter(hasSize)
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
            onCommit={(typed) => onEdit((object) => patched(object, { [axis]: typed }))}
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
              onCommit={(typed) => onEdit((object) => resizeObject(tab.content, object, { [side]: typed }))}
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
