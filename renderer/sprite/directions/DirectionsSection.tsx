import { ArrowRight, Dot, Plus } from 'lucide-react'
import type { JSX } from 'react'
import { namesOf } from '#shared/base/collections'
import { t } from '#shared/messages/translate'
import { anglesAround, anglesInNames, anglesOnKeypad, commonOrders, namesIn } from '#shared/sprite/angles'
import {
  possibleOriginals,
  renameDirection,
  setDirectionAngle,
  setDirectionAngles,
  setMirrorOf,
} from '#shared/sprite/edits/directions'
import { directionNamed } from '#shared/sprite/edits/showSlices'
import { framesFacing } from '#shared/sprite/lookup'
import type { Animation, Direction, Sprite } from '#shared/sprite/model'
import { bindAll } from '../../actions/action'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { MenuButton } from '../../actions/ActionMenu'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { CaptionedSelect } from '../../ui/captioned'
import { requireName } from '../../ui/fields'
import { ListRow } from '../../ui/ListRow'
import { NumberField } from '../../ui/NumberField'
import { Field, Hint, Section } from '../../ui/Section'
import { Select } from '../../ui/Select'
import { TextField } from '../../ui/TextField'
import { replaceFrames } from '../sheet/animateActions'
import { chosenDirection, currentAnimation, showDirection, type SpriteTab } from '../view'
import { ADDING_ACTIONS, addMirrored, editChosen, LIST_ACTIONS } from './actions'
import css from './directions.module.css'

interface Props {
  tab: SpriteTab
  sprite: Sprite
  direction: Direction
}

const FACINGS = ['right', 'down', 'left', 'up'] as const

export function DirectionsSection({ tab }: { tab: SpriteTab }): JSX.Element | null {
  const sprite = useContent(tab)
  const animation = useTabValue(tab, currentAnimation)
  const chosen = useTabValue(tab, chosenDirection)
  if (!chosen) return null
  const isLone = sprite.directions.length === 1
  const props = { tab, sprite, direction: chosen }
  const tools = (
    <>
      {!isLone && <ActionButtons actions={LIST_ACTIONS} tab={tab} />}
      <MenuButton icon={Plus} label={t('pose.addDirections')} actions={() => bindAll(ADDING_ACTIONS, tab)} />
    </>
  )
  return (
    <Section title={t('pose.directions')} count={sprite.directions.length} tools={tools} panel="directions">
      {isLone ? (
        <LoneDirection {...props} />
      ) : (
        <>
          <AnglePresets tab={tab} directions={sprite.directions} />
          <div className={css.list}>
            {sprite.directions.map((direction) => (
              <DirectionRow
                key={direction.id}
                {...{ tab, sprite, direction, animation }}
                selected={direction === chosen}
              />
            ))}
          </div>
          <DirectionFields key={chosen.id} {...props} />
          <MirrorField {...props} />
          {animation && framesFacing(animation, chosen) === 0 && (
            <>
              <Hint>{t('pose.giveFrames', { name: chosen.name })}</Hint>
              <ActionButton action={{ ...replaceFrames, label: 'pose.useSlices' }} tab={tab} labelled />
            </>
          )}
        </>
      )}
    </Section>
  )
}

function LoneDirection(props: Props): JSX.Element {
  const { tab, direction } = props
  const angles = anglesAround(FACINGS.length, 0, 'clockwise')
  return (
    <>
      <CaptionedSelect
        label={t('pose.faces')}
        value={direction.angle}
        placeholder={t(direction.angle === undefined ? 'pose.unset' : 'pose.custom')}
        options={FACINGS.map((way, index) => ({ value: angles[index], label: t(`pose.faces_${way}`) }))}
        onChange={(angle) => editChosen(tab, (sprite, id) => setDirectionAngle(sprite, id, angle))}
      />
      <DirectionFields {...props} />
      <ActionButton action={addMirrored} tab={tab} labelled />
    </>
  )
}

function DirectionRow(props: Props & { animation: Animation | undefined; selected: boolean }): JSX.Element {
  const { tab, sprite, direction, animation, selected } = props
  const { id, name, angle, mirrorOf } = direction
  const original = sprite.directions.find((other) => other.id === mirrorOf)
  const [count, total] = animation ? [framesFacing(animation, direction), animation.frames.length] : [0, 0]
  const facts = [
    original && t('pose.mirroring', { name: original.name }),
    angle !== undefined && `${Number(angle.toFixed(1))}°`,
  ]
  const shortfall = <span className={css.short}>{t('pose.inSomeFrames', { count, total })}</span>
  return (
    <ListRow
      label={name}
      selected={selected}
      leading={angle === undefined ? <Dot /> : <ArrowRight style={{ rotate: `${angle}deg` }} />}
      detail={count < total ? shortfall : facts.filter(Boolean).join(' · ')}
      onClick={() => showDirection(tab, id)}
    />
  )
}

function DirectionFields({ tab, sprite, direction }: Props): JSX.Element {
  const turn = (angle?: number): void => editChosen(tab, (before, id) => setDirectionAngle(before, id, angle))

  function nameFault(text: string): string | undefined {
    const isFree = (directionNamed(sprite, text.trim()) ?? direction) === direction
    return requireName(text) ?? (isFree ? undefined : t('pose.directionTaken'))
  }

  return (
    <>
      <Field label={t('timeline.name')}>
        <TextField
          label={t('pose.directionName')}
          value={direction.name}
          validate={nameFault}
          onCommit={(name) => editChosen(tab, (before, id) => renameDirection(before, id, name.trim()))}
        />
      </Field>
      <Field label={t('pose.angle')}>
        <NumberField
          label={t('pose.directionAngle')}
          suffix="°"
          placeholder={t('pose.unset')}
          value={direction.angle}
          onCommit={turn}
          onClear={turn}
        />
      </Field>
    </>
  )
}

function MirrorField({ tab, sprite, direction }: Props): JSX.Element {
  const originals = possibleOriginals(sprite, direction.id).map(({ id, name }) => ({ value: id, label: name }))
  return (
    <CaptionedSelect
      label={t('pose.mirrorOf')}
      value={direction.mirrorOf}
      options={[{ value: undefined, label: t('pose.nothing') }, ...originals]}
      disabled={originals.length === 0 && direction.mirrorOf === undefined}
      onChange={(original) => editChosen(tab, (before, id) => setMirrorOf(before, id, original))}
    />
  )
}

interface Preset {
  label: string
  /** One for each direction, in their order. */
  value: number[]
}

/** For each eighth of a turn. */
const ARROWS = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗']

/** Sets every direction's angle at once. */
function AnglePresets({ tab, directions }: { tab: SpriteTab; directions: Direction[] }): JSX.Element {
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
  const names = namesOf(directions)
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
