import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { anglesAround, anglesInNames, anglesOnKeypad, commonOrders, namesIn } from '#shared/sprite/angles'
import { setDirectionAngles } from '#shared/sprite/edits/directions'
import type { Direction } from '#shared/sprite/model'
import { Field } from '../../ui/Section'
import { Select } from '../../ui/Select'
import type { SpriteTab } from '../view'

interface Preset {
  label: string
  /** One for each direction, in their order. */
  value: number[]
}

/** For each eighth of a turn. */
const ARROWS = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗']

/** Sets every direction's angle at once. */
export function AnglePresets({ tab, directions }: { tab: SpriteTab; directions: Direction[] }): JSX.Element {
  const presets = presetsFor(directions)
  const current = presets.find(({ value }) => directions.every(({ angle }, index) => angle === value[index]))
  return (
    <Field label={t('pose.angles')}>
      <Select
        label={t('pose.anglePreset')}
        value={current?.value ?? []}
        placeholder={t(directions.some(({ angle }) => angle === undefined) ? 'pose.choosePreset' : 'pose.custom')}
        options={presets}
        onChange={(angles) => tab.edit((sprite) => setDirectionAngles(sprite, angles))}
      />
    </Field>
  )
}

function presetsFor(directions: Direction[]): Preset[] {
  const names = directions.map(({ name }) => name)
  const preset = (label: string, value: number[] | undefined): Preset[] => (value ? [{ label, value }] : [])
  // Any other start is typed as the first direction's angle.
  const starts = new Set([...anglesAround(ARROWS.length, 0, 'clockwise'), directions[0]?.angle ?? 0])
  const circles = (['clockwise', 'anticlockwise'] as const).flatMap((turn) =>
    Array.from(starts, (start) => ({
      label: t(`pose.from_${turn}`, { start: `${ARROWS[start / 45] ?? ''} ${start}°`.trim() }),
      value: anglesAround(names.length, start, turn),
    })),
  )
  const presets = [
    ...preset(t('pose.fromNames'), anglesInNames(names)),
    ...preset(t('pose.keypad'), anglesOnKeypad(names)),
    ...commonOrders(names.length).flatMap((order) => preset(order, anglesInNames(namesIn(order)))),
  ]
  // Two directions are the same circle either way round.
  return [...presets, ...(names.length > 2 ? circles : circles.slice(0, starts.size))]
}
