import { RotateCcw, Spline } from 'lucide-react'
import type { JSX, ReactNode } from 'react'
import { useStore } from 'zustand'
import { setBodySetting } from '#shared/map/edits/player'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { DEFAULT_BODY_SETTINGS, type BodySettings } from '#shared/runtime/index'
import { ActionButton } from '../../../actions/ActionButton'
import type { TabProps } from '../../../documents/editor'
import { workspaceSettings } from '../../../documents/workspaceSettings'
import { IconButton } from '../../../ui/Button'
import { NumberField } from '../../../ui/NumberField'
import { Field, Section } from '../../../ui/Section'
import { Switch } from '../../../ui/Switch'
import { bodySettingsOf, useSettledMap } from '../../view'
import { fitBody } from '../setup'
import { playView } from '../view'
import css from './settings.module.css'

interface Tunable {
  name: Exclude<keyof BodySettings, 'topDown'>
  unit: string
  step: number
  min?: number
  max: number
  /** It means something in a top-down map too. */
  isAnyView?: boolean
}

const TUNABLES: Tunable[] = [
  { name: 'width', unit: 'px', step: 1, min: 1, max: 4096, isAnyView: true },
  { name: 'height', unit: 'px', step: 1, min: 1, max: 4096, isAnyView: true },
  { name: 'runSpeed', unit: 'px/s', step: 10, max: 1e5, isAnyView: true },
  { name: 'acceleration', unit: 'px/s²', step: 100, max: 1e6, isAnyView: true },
  { name: 'jumpHeight', unit: 'px', step: 1, max: 1e5 },
  { name: 'gravity', unit: 'px/s²', step: 100, max: 1e6 },
  { name: 'maxFallSpeed', unit: 'px/s', step: 50, max: 1e6 },
  { name: 'coyoteMs', unit: 'ms', step: 10, max: 1e4 },
  { name: 'jumpBufferMs', unit: 'ms', step: 10, max: 1e4 },
  { name: 'climbSpeed', unit: 'px/s', step: 10, max: 1e5 },
]

/** An empty field shows, greyed, what the map inherits. */
export function BodySection({ tab }: TabProps<GameMap>): JSX.Element {
  const own = useSettledMap(tab).body ?? {}
  const shared = useStore(workspaceSettings(tab)).body
  const { showsArc } = useStore(playView(tab))
  const { topDown } = bodySettingsOf(tab)
  const arcButton = (
    <IconButton
      icon={Spline}
      label={t('play.showArc')}
      aria-pressed={showsArc}
      onClick={() => playView(tab).setState({ showsArc: !showsArc })}
    />
  )
  const tools = (
    <>
      <ActionButton action={fitBody} tab={tab} />
      {!topDown && arcButton}
    </>
  )
  return (
    <Section title={t('play.body')} tools={tools}>
      <Setting tab={tab} name="topDown">
        <span className={css.wide}>
          <Switch
            label={t('play.topDown')}
            checked={topDown}
            onChange={(checked) => tab.edit((map) => setBodySetting(map, 'topDown', checked))}
          />
        </span>
      </Setting>
      {TUNABLES.filter(({ isAnyView }) => isAnyView || !topDown).map(({ name, unit, step, min = 0, max }) => (
        <Setting key={name} tab={tab} name={name}>
          <NumberField
            {...{ step, min, max }}
            label={t(`play.${name}`)}
            title={t(`play.help_${name}`)}
            value={own[name]}
            placeholder={String(shared?.[name] ?? DEFAULT_BODY_SETTINGS[name])}
            suffix={unit}
            onCommit={(value) => tab.edit((map) => setBodySetting(map, name, value))}
            onClear={() => tab.edit((map) => setBodySetting(map, name, undefined))}
          />
        </Setting>
      ))}
    </Section>
  )
}

function Setting(props: TabProps<GameMap> & { name: keyof BodySettings; children: ReactNode }): JSX.Element {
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
