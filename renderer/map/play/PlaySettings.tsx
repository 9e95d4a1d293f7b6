import { Plus, X } from 'lucide-react'
import { useState, type JSX } from 'react'
import { findName } from '#shared/base/names'
import { changePlayer, rebindKey, rebindTrigger, setPlayerSprite } from '#shared/map/edits/player'
import { MOTIONS, type KeyBinding, type MapPlayer } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { everHas } from '#shared/playtest/actors'
import { chooseAnimations, followsBody, OFFERED_KEYS } from '#shared/playtest/play/characterSetup'
import { ActionButton } from '../../actions/ActionButton'
import { useImagesRevision } from '../../canvas/images'
import { spriteNow, useSpritesRevision } from '../../documents/referredDocuments'
import { showStatus } from '../../notices/notices'
import { compiledOf } from '../../spriteDrawing/playback'
import { IconButton } from '../../ui/Button'
import { CaptionedSwitch } from '../../ui/captioned'
import { Field, Hint, Row, Section } from '../../ui/Section'
import { Select } from '../../ui/Select'
import { TextField } from '../../ui/TextField'
import { usePlayable } from '../playable'
import { bodySettingsOf, useSettledMap, type MapProps } from '../view'
import { canBind, describeKey } from './input'
import { characterOf, fitBodyToSprite, lacksAngles, PlayerChoice, toggleFacing } from './playerSprite'
import css from './PlaySettings.module.css'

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
