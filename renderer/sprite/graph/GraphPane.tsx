import { WandSparkles, X, Zap } from 'lucide-react'
import { useEffect, type JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import type { ParameterValue } from '#shared/runtime/spriteData'
import { graphOf } from '#shared/sprite/graph'
import type { Parameter } from '#shared/sprite/model'
import { bindAll } from '../../actions/action'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { MenuButton } from '../../actions/ActionMenu'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { Button, IconButton } from '../../ui/Button'
import { usePanel } from '../../ui/focus'
import { NumberField } from '../../ui/NumberField'
import { Hint } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { Switch } from '../../ui/Switch'
import { Toolbar, ToolbarSpace } from '../../ui/Toolbar'
import { graphPlayback, liveValueOf } from '../playback/liveGraph'
import { playerOf } from '../playback/Player'
import type { SpriteTab } from '../view'
import { newTransition, playGraph, ROW_ACTIONS, USUAL_GRAPH_ACTIONS } from './actions'
import { Diagram } from './Diagram'
import css from './graph.module.css'
import { TransitionTable } from './TransitionTable'
import { closeGraph, graphView } from './view'

const FORMS = ['table', 'diagram'] as const

export function GraphPane({ tab }: { tab: SpriteTab }): JSX.Element {
  const { transitions } = graphOf(useContent(tab))
  const shownAs = useStore(graphView(tab), (view) => view.shownAs)
  useEffect(() => graphView(tab).setState({ isOpen: true }), [tab])
  const Body = transitions.length === 0 ? Welcome : shownAs === 'table' ? TransitionTable : Diagram
  return (
    <section aria-label={t('graph.graph')} className={css.pane} {...usePanel('graph')}>
      <Toolbar label={t('graph.graph')}>
        <Segmented
          compact
          label={t('graph.shownAs')}
          value={shownAs}
          options={FORMS.map((value) => ({ value, label: t(`graph.${value}`) }))}
          onChange={(form) => graphView(tab).setState({ shownAs: form })}
        />
        <ActionButtons actions={[newTransition, ...ROW_ACTIONS]} tab={tab} />
        <MenuButton icon={WandSparkles} label={t('graph.usual')} actions={() => bindAll(USUAL_GRAPH_ACTIONS, tab)} />
        <ToolbarSpace />
        <IconButton icon={X} label={t('graph.close')} onClick={() => closeGraph(tab)} />
      </Toolbar>
      <Body tab={tab} />
      {transitions.length > 0 && <LiveControls tab={tab} />}
    </section>
  )
}

function Welcome({ tab }: { tab: SpriteTab }): JSX.Element {
  return (
    <div className={css.welcome}>
      <Hint>{t('graph.empty')}</Hint>
      <ActionButtons actions={USUAL_GRAPH_ACTIONS} tab={tab} labelled />
    </div>
  )
}

/** What a game would do to the graph. Touching any of them has the preview play it. */
function LiveControls({ tab }: { tab: SpriteTab }): JSX.Element {
  const { parameters, triggers } = graphOf(useContent(tab))
  return (
    <div role="group" aria-label={t('graph.controls')} className={css.controls}>
      <ActionButton action={playGraph} tab={tab} />
      {triggers.map(({ id, name }) => (
        <Button key={id} icon={Zap} aria-label={t('graph.fire', { name })} onClick={() => playerOf(tab).trigger(name)}>
          {name}
        </Button>
      ))}
      {parameters.map((parameter) => (
        <LiveParameter key={parameter.id} tab={tab} parameter={parameter} />
      ))}
    </div>
  )
}

function LiveParameter({ tab, parameter }: { tab: SpriteTab; parameter: Parameter }): JSX.Element {
  const { id, name } = parameter
  const value = useTabValue(tab, () => liveValueOf(tab, parameter))
  function set(to: ParameterValue): void {
    playerOf(tab).resumeGraph()
    graphPlayback(tab).setState(({ values }) => ({ values: { ...values, [id]: to } }))
  }
  return (
    <span className={css.parameter}>
      {name}
      {typeof value === 'boolean' ? (
        <Switch label={name} checked={value} onChange={set} />
      ) : (
        <NumberField label={name} className={css.number} value={value} onCommit={set} />
      )}
    </span>
  )
}
