import { ChevronDown, ChevronRight, RotateCcw, Spline } from 'lucide-react'
import { useState, type JSX } from 'react'
import { useStore } from 'zustand'
import { changeToPreset, PRESET_NAMES, presetOf, type BodyAmount } from '#shared/map/feel'
import { t } from '#shared/messages/translate'
import { DEFAULT_BODY_SETTINGS, type BodySettings } from '#shared/runtime/index'
import { ActionButton } from '../../actions/ActionButton'
import { BODY_UNITS } from '../../behaviors/bodyUnits'
import { workspaceSettings } from '../../documents/workspaceSettings'
import { Button, IconButton } from '../../ui/Button'
import { NumberField } from '../../ui/NumberField'
import { Field, Hint, Section } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { Select } from '../../ui/Select'
import { Switch } from '../../ui/Switch'
import { useWorkspace } from '../../workspace/workspace'
import { useSettledMap, type MapProps } from '../view'
import { bodyScope, dropOwnBody, isInWorkspace, scopedBodyOf, SCOPES, shareOwnBody, type ScopedBody } from './bodyScope'
import css from './BodySection.module.css'
import { fitBody } from './setup'
import { playView } from './view'

const BASICS: BodyAmount[] = ['width', 'height', 'runSpeed', 'jumpHeight', 'gravity']

const GROUPS = {
  running: ['acceleration', 'deceleration', 'airAcceleration', 'climbSpeed'],
  falling: ['fallGravity', 'maxFallSpeed', 'apexGravity', 'apexSpeed'],
  forgiveness: ['coyoteMs', 'jumpBufferMs', 'cornerNudge'],
  moves: ['airJumps', 'wallSlideSpeed', 'wallJumpSpeed', 'dashSpeed', 'dashMs'],
} satisfies Record<string, BodyAmount[]>
type Group = keyof typeof GROUPS

/** All that means something in a top-down map. */
const TOP_DOWN: BodyAmount[] = ['width', 'height', 'runSpeed', 'acceleration', 'deceleration', 'dashSpeed', 'dashMs']

const LIMITS_BY_UNIT: Record<string, { step: number; max: number; integer?: boolean }> = {
  px: { step: 1, max: 1e5 },
  'px/s': { step: 10, max: 1e6 },
  'px/s²': { step: 100, max: 1e6 },
  ms: { step: 10, max: 1e4 },
  '': { step: 1, max: 99, integer: true },
}
const SIDE_LIMITS = { step: 1, min: 1, max: 4096 }

/** Neither of a pair does anything without the other. */
const PARTNERS: Partial<Record<keyof BodySettings, BodyAmount>> = {
  apexGravity: 'apexSpeed',
  apexSpeed: 'apexGravity',
  dashSpeed: 'dashMs',
  dashMs: 'dashSpeed',
}

/** An empty field shows, greyed, what is inherited. */
export function BodySection({ tab }: MapProps): JSX.Element {
  const map = useSettledMap(tab)
  useStore(workspaceSettings(tab))
  useStore(bodyScope(tab))
  useWorkspace(({ folder }) => folder)
  const { showsArc } = useStore(playView(tab))
  const body = scopedBodyOf(tab)
  const { scope, own, under } = body
  const topDown = map.orientation !== undefined || (own.topDown ?? under.topDown ?? false)
  const applying = (names: BodyAmount[]): BodyAmount[] => names.filter((name) => !topDown || TOP_DOWN.includes(name))
  const toggleArc = (): void => playView(tab).setState({ showsArc: !showsArc })
  const tools = (
    <>
      {scope === 'map' && <ActionButton action={fitBody} tab={tab} />}
      {!topDown && <IconButton icon={Spline} label={t('play.showArc')} aria-pressed={showsArc} onClick={toggleArc} />}
    </>
  )
  return (
    <Section title={t('play.body')} tools={tools}>
      {isInWorkspace(tab) && <ScopeChoice tab={tab} body={body} />}
      <Field label={t('feel.preset')}>
        <Select
          label={t('feel.preset')}
          value={presetOf(map, { ...under, ...own })}
          placeholder={t('feel.custom')}
          options={PRESET_NAMES.map((value) => ({ value, label: t(`feel.preset_${value}`) }))}
          onChange={(preset) => body.change(changeToPreset(map, preset, own, under))}
        />
      </Field>
      {!map.orientation && <Setting body={body} name="topDown" />}
      {applying(BASICS).map((name) => (
        <Setting key={name} body={body} name={name} />
      ))}
      {(Object.keys(GROUPS) as Group[]).map((group) => (
        <FoldedGroup key={group} body={body} group={group} names={applying(GROUPS[group])} />
      ))}
    </Section>
  )
}

function ScopeChoice({ tab, body: { scope } }: MapProps & { body: ScopedBody }): JSX.Element {
  const count = Object.keys(tab.content.body ?? {}).length
  return (
    <>
      <Segmented
        label={t('feel.scope')}
        value={scope}
        options={SCOPES.map((value) => ({ value, label: t(`feel.scope_${value}`) }))}
        onChange={(chosen) => bodyScope(tab).setState({ scope: chosen })}
      />
      {scope === 'workspace' && <Hint>{count > 0 ? t('feel.overruled', { count }) : t('feel.isShared')}</Hint>}
      {scope === 'workspace' && count > 0 && (
        <div className={css.offers}>
          <Button onClick={() => dropOwnBody(tab)}>{t('feel.dropOwn')}</Button>
          <Button onClick={() => shareOwnBody(tab)}>{t('feel.shareOwn')}</Button>
        </div>
      )}
    </>
  )
}

/** Open from when one of its settings is set here, until it is closed by hand. */
function FoldedGroup(props: { body: ScopedBody; group: Group; names: BodyAmount[] }): JSX.Element | null {
  const { body, group, names } = props
  const [chosen, choose] = useState<boolean>()
  if (names.length === 0) return null
  const inUse = names.filter((name) => (body.over[name] ?? body.own[name] ?? body.under[name]) !== undefined).length
  const isOpen = chosen ?? names.some((name) => (body.over[name] ?? body.own[name]) !== undefined)
  return (
    <>
      <Button
        variant="quiet"
        className={css.group}
        icon={isOpen ? ChevronDown : ChevronRight}
        aria-expanded={isOpen}
        onClick={() => choose(!isOpen)}
      >
        {t(`feel.group_${group}`)}
        {!isOpen && inUse > 0 && <small>{t('feel.inUse', { number: inUse })}</small>}
      </Button>
      {isOpen && (
        // Emptying its last field must not fold it away from under the cursor.
        <div className={css.settings} onFocus={() => choose(true)}>
          {names.map((name) => (
            <Setting key={name} body={body} name={name} />
          ))}
        </div>
      )}
    </>
  )
}

function Setting({ body, name }: { body: ScopedBody; name: keyof BodySettings }): JSX.Element {
  const { own, under, over } = body
  const settings = { ...DEFAULT_BODY_SETTINGS, ...under, ...own }
  const [label, partner, overruling] = [t(`play.${name}`), PARTNERS[name], over[name]]
  const inherited = inWords(under[name] ?? DEFAULT_BODY_SETTINGS[name])
  const set = (value: number | boolean | null): void => body.change({ [name]: value })
  return (
    <>
      <Field label={label}>
        {name === 'topDown' ? (
          <span className={css.wide}>
            <Switch label={label} checked={settings.topDown} onChange={set} />
          </span>
        ) : (
          <NumberField
            min={0}
            {...(name === 'width' || name === 'height' ? SIDE_LIMITS : LIMITS_BY_UNIT[BODY_UNITS[name]])}
            label={label}
            title={t(`play.help_${name}`)}
            value={own[name]}
            placeholder={inherited}
            suffix={BODY_UNITS[name]}
            onCommit={set}
            onClear={() => set(null)}
          />
        )}
        <IconButton
          icon={RotateCcw}
          className={css.reset}
          label={t('play.reset', { name: label })}
          shortcut={t(under[name] === undefined ? 'play.from_default' : 'play.from_workspace', { value: inherited })}
          disabled={own[name] === undefined}
          onClick={() => set(null)}
        />
      </Field>
      {overruling !== undefined && <p className={css.note}>{t('feel.inThisMap', { value: inWords(overruling) })}</p>}
      {partner && settings[name] !== 0 && settings[partner] === 0 && (
        <p className={css.note}>{t('feel.needs', { name: t(`play.${partner}`) })}</p>
      )}
    </>
  )
}

function inWords(value: number | boolean): string {
  return typeof value === 'number' ? String(value) : t(value ? 'play.on' : 'play.off')
}
