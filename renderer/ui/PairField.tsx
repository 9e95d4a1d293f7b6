import type { ComponentProps, JSX } from 'react'
import type { Point, Size } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { NumberField } from './NumberField'
import { Field } from './Section'

interface Props<Value> extends Pick<
  ComponentProps<typeof NumberField>,
  'min' | 'max' | 'step' | 'integer' | 'disabled'
> {
  label: string
  value: Value
  onCommit: (value: Value) => void
}

/** A captioned X and Y. They are named "LABEL X" and "LABEL Y". */
export function PointField({ label, value, onCommit, ...limits }: Props<Point>): JSX.Element {
  return (
    <Field label={label}>
      {(['x', 'y'] as const).map((axis) => (
        <NumberField
          key={axis}
          label={`${label} ${axis.toUpperCase()}`}
          prefix={axis.toUpperCase()}
          value={value[axis]}
          onCommit={(typed) => onCommit({ x: value.x, y: value.y, [axis]: typed })}
          {...limits}
        />
      ))}
    </Field>
  )
}

/** A captioned whole width and height. They are named "LABEL width" and "LABEL height". */
export function SizeField({ label, value, onCommit, ...limits }: Props<Size>): JSX.Element {
  return (
    <Field label={label}>
      {(['width', 'height'] as const).map((side) => (
        <NumberField
          key={side}
          label={t(`app.${side}Of`, { name: label })}
          prefix={side === 'width' ? 'W' : 'H'}
          value={value[side]}
          min={1}
          integer
          onCommit={(typed) => onCommit({ width: value.width, height: value.height, [side]: typed })}
          {...limits}
        />
      ))}
    </Field>
  )
}
