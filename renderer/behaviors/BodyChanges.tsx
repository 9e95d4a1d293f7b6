import { omit } from 'es-toolkit'
import { X } from 'lucide-react'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { DEFAULT_BODY_SETTINGS, type BodySettings } from '#shared/runtime/index'
import { MOVES } from '#shared/types/readyMade'
import { Button, IconButton } from '../ui/Button'
import { NumberField } from '../ui/NumberField'
import { Field } from '../ui/Section'
import { Select } from '../ui/Select'
import { Switch } from '../ui/Switch'
import css from './behaviors.module.css'
import { BODY_UNITS } from './bodyUnits'

type Name = keyof BodySettings

interface Props {
  body: Partial<BodySettings>
  onChange: (body: Partial<BodySettings>) => void
}

const NAMES = [...Object.keys(BODY_UNITS), 'topDown'] as Name[]

/** The body settings that a pickup changes. A button sets or clears those of a whole move. */
export function BodyChanges({ body, onChange }: Props): JSX.Element {
  const changed = NAMES.filter((name) => body[name] !== undefined)

  function moveButton(move: keyof typeof MOVES): JSX.Element {
    const names = Object.keys(MOVES[move]) as Name[]
    const isOn = names.every((name) => body[name])
    return (
      <Button
        key={move}
        aria-pressed={isOn}
        onClick={() => onChange(isOn ? omit(body, names) : { ...body, ...MOVES[move] })}
      >
        {t(`behaviors.move_${move}`)}
      </Button>
    )
  }

  function control(name: Name): JSX.Element {
    const label = t(`play.${name}`)
    const set = (value: number | boolean): void => onChange({ ...body, [name]: value })
    if (name === 'topDown') return <Switch label={label} checked={body.topDown === true} onChange={set} />
    return (
      <NumberField
        label={label}
        suffix={BODY_UNITS[name]}
        min={name === 'width' || name === 'height' ? 1 : 0}
        max={1e6}
        integer={name === 'airJumps'}
        value={body[name]}
        onCommit={set}
      />
    )
  }

  return (
    <div className={css.inside}>
      <div className={css.moves}>{(['doubleJump', 'wallJump', 'dash'] as const).map(moveButton)}</div>
      {changed.map((name) => (
        <Field key={name} label={t(`play.${name}`)}>
          {control(name)}
          <IconButton
            icon={X}
            label={t('types.remove', { name: t(`play.${name}`) })}
            onClick={() => onChange(omit(body, [name]))}
          />
        </Field>
      ))}
      <Select
        label={t('behaviors.addSetting')}
        placeholder={t('behaviors.addSetting')}
        value={undefined}
        options={NAMES.filter((name) => !changed.includes(name)).map((value) => ({ value, label: t(`play.${value}`) }))}
        onChange={(name: Name) => onChange({ ...body, [name]: DEFAULT_BODY_SETTINGS[name] })}
      />
    </div>
  )
}
