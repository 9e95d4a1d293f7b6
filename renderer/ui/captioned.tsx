import type { JSX } from 'react'
import { ColorField } from './ColorField'
import { NumberField } from './NumberField'
import { Field } from './Section'
import { Select } from './Select'
import { Switch } from './Switch'

/** Puts a control in a `Field` whose caption is the control's own label. */
function captioned<Props extends { label: string }>(Control: (props: Props) => JSX.Element): typeof Control {
  return (props) => (
    <Field label={props.label}>
      <Control {...props} />
    </Field>
  )
}

export const CaptionedColor = captioned(ColorField)
export const CaptionedNumber = captioned(NumberField)
export const CaptionedSelect = captioned(Select)
export const CaptionedSwitch = captioned(Switch)
