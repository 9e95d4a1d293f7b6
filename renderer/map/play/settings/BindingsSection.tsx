import { Plus, X } from 'lucide-react'
import { useState, type JSX } from 'react'
import { changePlayer, rebindKey } from '#shared/map/edits/player'
import type { GameMap, KeyBinding } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { chooseAnimations, findName } from '#shared/playtest/play/character'
import type { TabProps } from '../../../documents/editor'
import { showStatus } from '../../../notices/notices'
import { IconButton } from '../../../ui/Button'
import { Hint, Row, Section } from '../../../ui/Section'
import { Select } from '../../../ui/Select'
import { TextField } from '../../../ui/TextField'
import { canBind, describeKey } from '../input'
import css from './settings.module.css'

/** Under the right hand, and away from the painting tools' keys. */
const OFFERED_KEYS = Array.from('JKUIHNMQ', (letter) => `Key${letter}`)

interface Props extends TabProps<GameMap> {
  bindings: KeyBinding[]
  /** Of the sprite's animations. */
  names: string[]
}

export function BindingsSection({ tab, bindings, names }: Props): JSX.Element {
  const set = (changed: KeyBinding[]): void => tab.edit((map) => changePlayer(map, { bindings: changed }))
  const freeKey = OFFERED_KEYS.find((offered) => bindings.every(({ key }) => key !== offered))

  function add(): void {
    const moving = Object.values(chooseAnimations(names, tab.content.player?.animations))
    const used = [...moving, ...bindings.map(({ animation }) => animation)]
    const animation = names.find((name) => !used.includes(name)) ?? names[0]
    if (freeKey && animation !== undefined) set([...bindings, { key: freeKey, animation }])
  }

  const addButton = <IconButton icon={Plus} label={t('play.bind')} disabled={!freeKey} onClick={add} />
  return (
    <Section title={t('play.bindings')} tools={addButton}>
      {bindings.length === 0 && <Hint>{t('play.noBindings')}</Hint>}
      {bindings.map((binding, index) => (
        <Row key={index}>
          <KeyField binding={binding} onChange={(key) => tab.edit((map) => rebindKey(map, binding.key, key))} />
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
    </Section>
  )
}

/** Takes the next key that is pressed in it. */
function KeyField({ binding, onChange }: { binding: KeyBinding; onChange: (code: string) => void }): JSX.Element {
  const [isListening, setListening] = useState(false)
  return (
    <span className={css.key} onFocus={() => setListening(true)}>
      <TextField
        readOnly
        label={t('play.keyOf', { name: binding.animation })}
        value={isListening ? '' : describeKey(binding.key)}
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
