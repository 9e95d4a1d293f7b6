import { Plus, RotateCcw, Spline, X } from 'lucide-react'
import { useState, type JSX, type ReactNode } from 'react'
import { useStore } from 'zustand'
import { changePlayer, rebindKey, rebindTrigger, setBodySetting, setPlayerSprite } from '#shared/map/edits/player'
import { MOTIONS, type KeyBinding, type MapPlayer } from '#shared/map/model'
import { t, type MessageKey } from '#shared/messages/translate'
import { everHas } from '#shared/playtest/actors'
import { chooseAnimations, findName, followsBody, OFFERED_KEYS } from '#shared/playtest/play/characterSetup'
import { DEFAULT_BODY_SETTINGS, type BodySettings } from '#shared/runtime/index'
import { ActionButton } from '../../actions/ActionButton'
import { BODY_UNITS } from '../../behaviors/bodyUnits'
import { useImagesRevision } from '../../canvas/images'
import { spriteNow, useSpritesRevision } from '../../documents/referredDocuments'
import { workspaceSettings } from '../../documents/workspaceSettings'
import { showStatus } from '../../notices/notices'
import { compiledOf } from '../../spriteDrawing/playback'
import { IconButton } from '../../ui/Button'
import { CaptionedSwitch } from '../../ui/captioned'
import { NumberField } from '../../ui/NumberField'
import { Field, Hint, Row, Section } from '../../ui/Section'
import { Select } from '../../ui/Select'
import { Switch } from '../../ui/Switch'
import { TextField } from '../../ui/TextField'
import { usePlayable } from '../playable'
import { bodySettingsOf, useSettledMap, type MapProps } from '../view'
import { canBind, describeKey } from './input'
import { characterOf, fitBodyToSprite, lacksAngles, PlayerChoice, toggleFacing } from './playerSprite'
import css from './PlaySettings.module.css'
import { fitBody } from './setup'
import { playView } from './view'

type ShownSetting = keyof { [Name in keyof BodySettings as `play.help_${Name}` extends MessageKey ? Name : never]: 0 }

interface Tunable {
  name: ShownSetting
  step: number
  min?: number
  max: number
  /** It means something in a top-down map too. */
  isAnyView?: boolean
}

const TUNABLES: Tunable[] = [
  { name: 'width', step: 1, min: 1, max: 4096, isAnyView: true },
  { name: 'height', step: 1, min: 1, max: 4096, isAnyView: true },
  { name: 'runSpeed', step: 10, max: 1e5, isAnyView: true },
  { name: 'acceleration', step: 100, max: 1e6, isAnyView: true },
  { name: 'jumpHeight', step: 1, max: 1e5 },
  { name: 'gravity', step: 100, max: 1e6 },
  { name: 'maxFallSpeed', step: 50, max: 1e6 },
  { name: 'coyoteMs', step: 10, max: 1e4 },
  { name: 'jumpBufferMs', step: 10, max: 1e4 },
  { name: 'climbSpeed', step: 10, max: 1e5 },
]

/** An empty field shows, greyed, what the map inherits. */
export function BodySection({ tab }: MapProps): JSX.Element {
  const own = useSettledMap(tab).body ?? {}
  const shared = useStore(workspaceSettings(tab)).body
  const { showsArc } = useStore(playView(tab))
  const { topDown } = bodySettingsOf(tab)
  const toggleArc = (): void => playView(tab).setState({ showsArc: !showsArc })
  const set = (name: keyof BodySettings, value?: number | boolean): void =>
    tab.edit((map) => setBodySetting(map, name, value))
  const tools = (
    <>
      <ActionButton action={fitBody} tab={tab} />
      {!topDown && <IconButton icon={Spline} label={t('play.showArc')} aria-pressed={showsArc} onClick={toggleArc} />}
    </>
  )
  return (
    <Section title={t('play.body')} tools={tools}>
      {!tab.content.orientation && (
        <Setting tab={tab} name="topDown">
          <span className={css.wide}>
            <Switch label={t('play.topDown')} checked={topDown} onChange={(checked) => set('topDown', checked)} />
          </span>
        </Setting>
      )}
      {TUNABLES.filter(({ isAnyView }) => isAnyView || !topDown).map(({ name, step, min = 0, max }) => (
        <Setting key={name} tab={tab} name={name}>
          <NumberField
            {...{ step, min, max }}
            label={t(`play.${name}`)}
            title={t(`play.help_${name}`)}
            value={own[name]}
            placeholder={String(shared?.[name] ?? DEFAULT_BODY_SETTINGS[name])}
            suffix={BODY_UNITS[name]}
            onCommit={(value) => set(name, value)}
            onClear={() => set(name, undefined)}
          />
        </Setting>
      ))}
    </Section>
  )
}

function Setting(props: MapProps & { name: keyof BodySettings; children: ReactNode }): JSX.Element {
  const { tab, name, children } = props
  const shared = workspaceSettings(tab).getState().body?.[name]
  const inherited = shared ?? DEFAULT_BODY_SETTINGS[name]
  const value = typeof inherited === 'number' ? inherited : t(inherited ? 'play.on' : 'play.off')
  const label = t(`play.${name}`)
  return (
    <Field label={label}>
      {children}
      <IconButton
        icon={RotateCcw}
        className={css.reset}
        label={t('play.reset', { name: label })}
        shortcut={t(shared === undefined ? 'play.from_default' : 'play.from_workspace', { value })}
        disabled={tab.content.body?.[name] === undefined}
        onClick={() => tab.edit((map) => setBodySetting(map, name, undefined))}
      />
    </Field>
  )
}

export function PlayerSection({ tab }: MapProps): JSX.Element {
  const { player } = useSettledMap(tab)
  useSpritesRevision()
  useImagesRevision()
  const sprite = player && spriteNow(player.sprite)
  const clips = sprite ? compiledOf(sprite).animations : []
  const names = clips.map(({ name }) => name)
  const playAsBox = (): void => tab.edit((map) => setPlayerSprite(map, undefined))
  return (
    <>
      <Section title={t('play.character')} tools={player && <ActionButton action={fitBodyToSprite} tab={tab} />}>
        <Field label={t('play.sprite')}>
          <PlayerChoice tab={tab} />
          {player && <IconButton icon={X} label={t('play.useBox')} onClick={playAsBox} />}
        </Field>
        {sprite !== undefined && names.length === 0 && <Hint>{t('play.unreadable')}</Hint>}
        {sprite &&
          names.length > 0 &&
          (followsBody(sprite) ? (
            <Hint>{t('play.ownGraph')}</Hint>
          ) : (
            <MotionFields tab={tab} player={player} names={names} />
          ))}
        {lacksAngles(tab) && (
          <CaptionedSwitch
            label={t('play.facesLeft')}
            checked={toggleFacing.checked(tab)}
            onChange={() => toggleFacing.run(tab)}
          />
        )}
      </Section>
      {player && names.length > 0 && <BindingsSection tab={tab} player={player} names={names} />}
    </>
  )
}

function MotionFields({ tab, player, names }: AnimationsProps): JSX.Element[] {
  const playable = usePlayable(tab)
  const moves = { dash: everHas(playable, 'dashSpeed'), wallSlide: everHas(playable, 'wallSlideSpeed') }
  const guessed = chooseAnimations(names, {}, moves.dash)
  const motions = (bodySettingsOf(tab).topDown ? (['idle', 'run', 'dash'] as const) : MOTIONS).filter((motion) =>
    motion === 'dash' || motion === 'wallSlide' ? moves[motion] : true,
  )
  return motions.map((motion) => {
    const chosen = player.animations?.[motion]
    const guess = guessed[motion]
    const guessLabel = guess === undefined ? t('play.notGuessed') : t('play.guessed', { name: guess })
    return (
      <Field key={motion} label={t(`play.motion_${motion}`)}>
        <Select<string | null | undefined>
          label={t('play.animationOf', { motion: t(`play.motion_${motion}`) })}
          value={chosen && (findName(names, chosen) ?? chosen)}
          placeholder={t('play.missingAnimation', { name: chosen ?? '' })}
          options={[
            { value: undefined, label: guessLabel },
            ...(motion === 'idle' ? [] : [{ value: null, label: t('play.none') }]),
            ...names.map((name) => ({ value: name, label: name })),
          ]}
          onChange={(name) =>
            tab.edit((map) => changePlayer(map, { animations: { ...player.animations, [motion]: name } }))
          }
        />
      </Field>
    )
  })
}

/** `names` are those of the sprite's animations. */
type AnimationsProps = MapProps & { player: MapPlayer; names: string[] }

function BindingsSection({ tab, player: { bindings = [], animations }, names }: AnimationsProps): JSX.Element {
  const set = (changed: KeyBinding[]): void => tab.edit((map) => changePlayer(map, { bindings: changed }))
  const keys = characterOf(tab)?.keys ?? []
  const freeKey = OFFERED_KEYS.find((offered) => keys.every(({ key }) => key !== offered))
  const triggerKeys = keys.filter(({ isBound }) => !isBound)

  function add(): void {
    const moving = Object.values(chooseAnimations(names, animations))
    const used = [...moving, ...bindings.map(({ animation }) => animation)]
    const animation = names.find((name) => !used.includes(name)) ?? names[0]
    if (freeKey && animation !== undefined) set([...bindings, { key: freeKey, animation }])
  }

  const addButton = <IconButton icon={Plus} label={t('play.bind')} disabled={!freeKey} onClick={add} />
  return (
    <Section title={t('play.bindings')} tools={addButton}>
      {keys.length === 0 && <Hint>{t('play.noBindings')}</Hint>}
      {bindings.map((binding, index) => (
        <Row key={index}>
          <KeyField
            code={binding.key}
            name={binding.animation}
            onChange={(key) => tab.edit((map) => rebindKey(map, binding.key, key))}
          />
          <Select
            label={t('play.boundTo', { key: describeKey(binding.key) })}
            value={findName(names, binding.animation)}
            placeholder={t('play.missingAnimation', { name: binding.animation })}
            options={names.map((name) => ({ value: name, label: name }))}
            onChange={(animation) => set(bindings.with(index, { ...binding, animation }))}
          />
          <IconButton
            icon={X}
            label={t('play.unbind', { key: describeKey(binding.key) })}
            onClick={() => set(bindings.toSpliced(index, 1))}
          />
        </Row>
      ))}
      {triggerKeys.map(({ key, name }) => (
        <Row key={name}>
          <KeyField code={key} name={name} onChange={(to) => tab.edit((map) => rebindTrigger(map, name, key, to))} />
          {t('play.fires', { name })}
        </Row>
      ))}
    </Section>
  )
}

/** Takes the next key that is pressed in it. */
function KeyField({
  code,
  name,
  onChange,
}: {
  code: string
  name: string
  onChange: (code: string) => void
}): JSX.Element {
  const [isListening, setListening] = useState(false)
  return (
    <span className={css.key} onFocus={() => setListening(true)}>
      <TextField
        readOnly
        label={t('play.keyOf', { name })}
        value={isListening ? '' : describeKey(code)}
        placeholder={t('play.pressKey')}
        onCommit={() => undefined}
        onBlur={() => setListening(false)}
        onKeyDown={(event) => {
          // Shift may be on its way to Shift+Tab.
          if (['Tab', 'Escape', 'Shift'].includes(event.key) || event.ctrlKey || event.metaKey) return
          event.preventDefault()
          if (!canBind(event.code)) return showStatus(t('play.keyTaken', { key: describeKey(event.code) }))
          onChange(event.code)
          event.currentTarget.blur()
        }}
      />
    </span>
  )
}
