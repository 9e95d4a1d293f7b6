import { X } from 'lucide-react'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { addCancel, changeCancel, removeCancel, setThenPlay } from '#shared/sprite/edits/graph'
import { cancelsOf, graphOf, nameAmong, thenPlayOf } from '#shared/sprite/graph'
import type { AnimationId, Transition } from '#shared/sprite/model'
import { ActionButton } from '../../actions/ActionButton'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { IconButton } from '../../ui/Button'
import { Field, Row, Section } from '../../ui/Section'
import { Select } from '../../ui/Select'
import { currentAnimation, selectedAnimations, type SpriteTab } from '../view'
import { toggleGraph } from './actions'
import { optionsOf } from './options'

interface Props {
  tab: SpriteTab
  /** By its animation, on a page that does not name it. */
  isTitled?: boolean
}

/** "Then play" and "Cancels into", for the current animation. A sprite with one animation has no use for them. */
export function TransitionPickers({ tab, isTitled = false }: Props): JSX.Element | null {
  const sprite = useContent(tab)
  const animation = useTabValue(tab, currentAnimation)
  const isOneOfSeveral = useTabValue(tab, () => selectedAnimations(tab).length > 1)
  if (!animation || (sprite.animations.length < 2 && !sprite.graph)) return null
  const { id, mode } = animation
  const cancels = cancelsOf(sprite, id)
  const options = optionsOf(sprite.animations)
  return (
    <Section
      title={isTitled || isOneOfSeveral ? animation.name : t('graph.transitions')}
      tools={<ActionButton action={toggleGraph} tab={tab} />}
    >
      <Field label={t('graph.thenPlay')}>
        <Select
          label={t('graph.thenPlay')}
          value={thenPlayOf(sprite, id)?.to}
          placeholder={t('graph.missing')}
          options={[{ value: undefined, label: t(mode === 'once' ? 'graph.holds' : 'graph.loops') }, ...options]}
          onChange={(to) => tab.edit((now) => setThenPlay(now, id, to))}
        />
      </Field>
      <Field label={t('graph.cancelsInto')}>
        <Select
          label={t('graph.cancelsInto')}
          value={undefined}
          placeholder={t('graph.addCancel')}
          options={options.filter(({ value }) => cancels.every(({ to }) => to !== value))}
          onChange={(to) => tab.edit((now) => addCancel(now, id, to))}
        />
      </Field>
      {cancels.map((cancel) => (
        <CancelRow key={cancel.id} tab={tab} id={id} cancel={cancel} />
      ))}
    </Section>
  )
}

function CancelRow({ tab, id, cancel }: { tab: SpriteTab; id: AnimationId; cancel: Transition }): JSX.Element {
  const { animations } = tab.content
  const { triggers } = graphOf(tab.content)
  const name = nameAmong(animations, cancel.to)
  return (
    <Row>
      <Select
        label={t('graph.cancelTrigger', { name })}
        value={cancel.trigger}
        placeholder={t('graph.missing')}
        options={optionsOf(triggers)}
        onChange={(trigger) => tab.edit((sprite) => changeCancel(sprite, id, cancel.id, { trigger }))}
      />
      <span aria-hidden>→</span>
      <Select
        label={t('graph.cancelTarget', { trigger: nameAmong(triggers, cancel.trigger) })}
        value={cancel.to}
        placeholder={name}
        options={optionsOf(animations)}
        onChange={(to) => tab.edit((sprite) => changeCancel(sprite, id, cancel.id, { to }))}
      />
      <IconButton
        icon={X}
        label={t('graph.removeCancel', { name })}
        onClick={() => tab.edit((sprite) => removeCancel(sprite, id, cancel.id))}
      />
    </Row>
  )
}
