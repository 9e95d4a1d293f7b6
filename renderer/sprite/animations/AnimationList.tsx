import { clamp } from 'es-toolkit'
import { useEffect, useRef, useState, type JSX, type PointerEvent } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { isUntouchedStarter } from '#shared/sprite/create'
import { isNameFree, moveAnimation, nameNewAnimation } from '#shared/sprite/edits/animations'
import { shownSlice } from '#shared/sprite/lookup'
import type { Animation, Sprite } from '#shared/sprite/model'
import { bind, bindAll, perform } from '../../actions/action'
import { ActionButtons } from '../../actions/ActionButton'
import { ActionContextMenu } from '../../actions/ActionMenu'
import { trackDrag } from '../../canvas/drag'
import { Thumbnail } from '../../canvas/Thumbnail'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { readSavedDocuments } from '../../documents/workspaceDocuments'
import { attempt } from '../../notices/notices'
import { commitTyping, requireName } from '../../ui/fields'
import { ListRow } from '../../ui/ListRow'
import { Hint, Section } from '../../ui/Section'
import { TextField } from '../../ui/TextField'
import { findingUses } from '../../uses/actions'
import { renameAnimationAndUses } from '../../uses/rename'
import { namingView, type Naming } from '../newAnimations'
import type { Modifiers } from '../playback/selection'
import { animationSubject, currentAnimation, selectedAnimations, spriteView, type SpriteTab } from '../view'
import {
  clickAnimation,
  CURRENT_ANIMATION_ACTIONS,
  deleteSelected,
  duplicateSelected,
  newAnimation,
  renameCurrent,
} from './actions'
import css from './AnimationList.module.css'

const THUMBNAIL_SIDE = 32
const DRAG_SLACK = 5

const findUses = findingUses(animationSubject, { separated: true })

export function AnimationList({ tab }: { tab: SpriteTab }): JSX.Element {
  const sprite = useContent(tab)
  const { animations } = sprite
  const currentId = useTabValue(tab, currentAnimation)?.id
  useStore(spriteView(tab), (view) => view.animationIds)
  const selected = selectedAnimations(tab)
  const { naming } = useStore(namingView(tab))
  const list = useRef<HTMLUListElement>(null)
  const [dropGap, setDropGap] = useState<number>()
  const hasOwn = animations.some((animation) => !isUntouchedStarter(animation, sprite.slices))
  const tools = <ActionButtons actions={[newAnimation, duplicateSelected, deleteSelected]} tab={tab} />

  useEffect(() => {
    list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' })
  }, [currentId])

  function choose(animation: Animation, modifiers: Modifiers): void {
    clickAnimation(tab, animations.indexOf(animation), modifiers)
  }

  function press(animation: Animation, start: PointerEvent): void {
    commitTyping()
    // The menu of one of several selected animations is for them all.
    if (start.button !== 0) return selected.includes(animation) ? undefined : choose(animation, start)
    let gap: number | undefined
    trackDrag({
      move({ clientY }) {
        const box = list.current?.getBoundingClientRect()
        if (!box || (gap === undefined && Math.abs(clientY - start.clientY) < DRAG_SLACK)) return
        gap = Math.round(clamp((clientY - box.top) / box.height, 0, 1) * animations.length)
        setDropGap(gap)
      },
      end() {
        setDropGap(undefined)
        choose(animation, start)
        tab.edit((content) => (gap === undefined ? content : moveAnimation(content, animation.id, gap)))
      },
      cancel: () => setDropGap(undefined),
    })
  }

  return (
    <Section title={t('sprite.animations')} count={animations.length} tools={tools} panel="animations" flush grow>
      <ul ref={list} className={css.list} data-drop-at-end={dropGap === animations.length}>
        {animations.map((animation, index) => (
          <li key={animation.id} data-drop-before={dropGap === index}>
            {naming?.id === animation.id ? (
              <NameEntry tab={tab} animation={animation} naming={naming} />
            ) : (
              <ActionContextMenu actions={() => bindAll([...CURRENT_ANIMATION_ACTIONS, findUses], tab)}>
                <ListRow
                  label={animation.name}
                  selected={selected.includes(animation)}
                  aria-current={animation.id === currentId}
                  aria-pressed={selected.length > 1 ? selected.includes(animation) : undefined}
                  leading={<Cover sprite={sprite} animation={animation} />}
                  detail={animation.frames.length}
                  aria-description={t('sprite.frameCount', { count: animation.frames.length })}
                  onPointerDown={(event) => press(animation, event)}
                  onClick={(event) => event.detail === 0 && choose(animation, event)}
                  onDoubleClick={() => selected.length === 1 && perform(bind(renameCurrent, tab))}
                />
              </ActionContextMenu>
            )}
          </li>
        ))}
      </ul>
      {!hasOwn && <Hint>{t('sprite.animationsHint')}</Hint>}
    </Section>
  )
}

function Cover({ sprite, animation }: { sprite: Sprite; animation: Animation }): JSX.Element {
  const pose = animation.frames[0]?.poses[0]
  return (
    <span className={css.cover}>
      {pose && <Thumbnail picture={shownSlice(sprite, pose.slice).picture} size={THUMBNAIL_SIDE} />}
    </span>
  )
}

function NameEntry({ tab, animation, naming }: { tab: SpriteTab; animation: Animation; naming: Naming }): JSX.Element {
  const { id, isNew } = naming
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => input.current?.focus(), [])
  // While the name is typed, so that the rename need not wait for the first reading.
  useEffect(() => void (isNew || attempt(readSavedDocuments)), [isNew])

  const fault = (text: string): string | undefined =>
    requireName(text) ?? (isNameFree(tab.content, id, text.trim()) ? undefined : t('sprite.nameTaken'))

  function rename(name: string): void {
    if (isNew) tab.edit((sprite) => nameNewAnimation(sprite, id, name), id)
    else if (name !== animation.name) void attempt(() => renameAnimationAndUses(tab, animation.name, name))
  }

  return (
    <div className={css.naming}>
      <Cover sprite={tab.content} animation={animation} />
      <TextField
        ref={input}
        label={t('sprite.animationName')}
        value={animation.name}
        validate={fault}
        onCommit={(text) => rename(text.trim())}
        onBlur={() => namingView(tab).setState({ naming: undefined })}
      />
    </div>
  )
}
