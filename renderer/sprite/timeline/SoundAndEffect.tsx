import { FolderOpen, Play, Sparkles } from 'lucide-react'
import { basename, dirname } from 'pathe'
import { useEffect, useRef, useState, type JSX } from 'react'
import { idsOf, namesOf } from '#shared/base/collections'
import { hasExtension, SOUND_EXTENSIONS } from '#shared/base/extensions'
import { findNamed } from '#shared/base/names'
import { patched } from '#shared/base/patching'
import { InputError } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { setSoundOrEffect, updateNotifies } from '#shared/sprite/edits/notifies'
import { notifySpan } from '#shared/sprite/lookup'
import type { Animation, Effect, Notify } from '#shared/sprite/model'
import { call } from '../../bridge/call'
import { useTabValue } from '../../documents/editor'
import { loadSprite, spriteNow } from '../../documents/referredDocuments'
import { readSound, speaker } from '../../documents/sounds'
import { attempt } from '../../notices/notices'
import { compiledOf } from '../../spriteDrawing/playback'
import { Button, IconButton } from '../../ui/Button'
import { commonValue } from '../../ui/fields'
import { Field, Hint } from '../../ui/Section'
import { Select } from '../../ui/Select'
import { useWorkspace } from '../../workspace/workspace'
import { SpriteChoice } from '../SpriteChoice'
import type { SpriteTab } from '../view'

interface Props {
  tab: SpriteTab
  animation: Animation
  notifies: Notify[]
}

/** Equal to no option, so that the placeholder shows. */
const MIXED = null

/** One button, until it is asked for or used. */
export function SoundAndEffect(props: Props): JSX.Element {
  const [isAskedFor, setIsAskedFor] = useState(false)
  const isShown = isAskedFor || props.notifies.some(({ sound, effect }) => sound ?? effect)
  const fields = useRef<HTMLDivElement>(null)
  // The button that had the focus is gone.
  useEffect(() => (isAskedFor ? fields.current?.querySelector('button')?.focus() : undefined), [isAskedFor])
  return isShown ? (
    <div ref={fields} style={{ display: 'contents' }}>
      <SoundField {...props} />
      <EffectFields {...props} />
    </div>
  ) : (
    <Button icon={Sparkles} onClick={() => setIsAskedFor(true)}>
      {t('effects.add')}
    </Button>
  )
}

function SoundField({ tab, animation, notifies }: Props): JSX.Element {
  const sounds = useWorkspace((state) => state.files).filter((file) => hasExtension(file, SOUND_EXTENSIONS))
  const sound = valueOf(notifies, (notify) => notify.sound)

  async function choose(chosen: string | undefined): Promise<void> {
    if (chosen !== undefined) await readSound(chosen)
    tab.edit((sprite) => setSoundOrEffect(sprite, animation.id, idsOf(notifies), { sound: chosen }))
  }

  async function browse(): Promise<void> {
    const near = sound ?? tab.document.file
    const [chosen] = await call('chooseFiles', {
      only: 'sounds',
      several: false,
      near: near ? dirname(near) : undefined,
    })
    if (chosen) await choose(chosen)
  }

  const files = [...new Set([...sounds, ...notifies.flatMap((notify) => notify.sound ?? [])])]
  return (
    <Field label={t('effects.sound')}>
      <Select<string | undefined | null>
        label={t('effects.sound')}
        value={sound}
        placeholder={t('timeline.mixed')}
        options={[
          { value: undefined, label: t('pose.nothing') },
          ...files.map((value) => ({ value, label: labelOf(value, files) })),
        ]}
        onChange={(chosen) => void attempt(() => choose(chosen ?? undefined))}
      />
      {sound && (
        <IconButton
          icon={Play}
          label={t('effects.listen')}
          onClick={() => void attempt(async () => speaker.play(await readSound(sound), 0))}
        />
      )}
      <IconButton icon={FolderOpen} label={t('effects.browse')} onClick={() => void attempt(browse)} />
    </Field>
  )
}

function EffectFields({ tab, animation, notifies }: Props): JSX.Element {
  const ids = idsOf(notifies)
  const file = valueOf(notifies, ({ effect }) => effect?.file)
  const played = useTabValue(tab, () => (file ? spriteNow(file) : undefined))
  const [playedName, socket] = (['animation', 'socket'] as const).map((key) =>
    valueOf(notifies, ({ effect }) => effect?.[key]),
  )
  const sockets = [...new Set(notifies.flatMap((notify) => socketsAt(animation, notify)))]

  async function choose(chosen: string | undefined): Promise<void> {
    const effect = chosen === undefined ? undefined : await effectFrom(chosen)
    tab.edit((sprite) => setSoundOrEffect(sprite, animation.id, ids, { effect }))
  }

  /** It starts as the animation that is named like the notify, on the socket that it had or the frame's only one. */
  async function effectFrom(chosen: string): Promise<Effect> {
    const { animations } = compiledOf(await loadSprite(chosen))
    const first = findNamed(animations, commonValue(notifies, ({ name }) => name) ?? '') ?? animations[0]
    if (!first) throw new InputError(chosen, 'effects.noAnimation')
    const at = file ? socket : sockets.length === 1 ? sockets[0] : undefined
    return { file: chosen, animation: first.name, ...(at && { socket: at }) }
  }

  const change = (values: Partial<Effect>): void =>
    tab.edit((sprite) =>
      updateNotifies(sprite, animation.id, ids, (notify) =>
        patched(notify, { effect: notify.effect && patched(notify.effect, values) }),
      ),
    )

  return (
    <>
      <Field label={t('effects.effect')}>
        <SpriteChoice
          tab={tab}
          label={t('effects.effectSprite')}
          none={t('pose.nothing')}
          file={file}
          offersItself
          onChange={(chosen) => void attempt(() => choose(chosen))}
        />
      </Field>
      {file && (
        <>
          <Field label={t('pose.plays')}>
            <Select
              label={t('effects.effectAnimation')}
              value={playedName}
              placeholder={playedName ?? t('timeline.mixed')}
              options={namesOf(played ? compiledOf(played).animations : []).map((name) => ({
                value: name,
                label: name,
              }))}
              onChange={(name) => name && change({ animation: name })}
            />
          </Field>
          <Field label={t('effects.at')}>
            <Select<string | undefined | null>
              label={t('effects.effectSocket')}
              value={socket}
              placeholder={socket ?? t('timeline.mixed')}
              options={[
                { value: undefined, label: t('effects.pivot') },
                ...sockets.map((name) => ({ value: name, label: name })),
              ]}
              onChange={(name) => change({ socket: name ?? undefined })}
            />
          </Field>
          {socket && !sockets.includes(socket) && <Hint>{t('effects.socketNotHere', { socket })}</Hint>}
        </>
      )}
    </>
  )
}

function valueOf(notifies: Notify[], get: (notify: Notify) => string | undefined): string | undefined | typeof MIXED {
  const [first, ...others] = new Set(notifies.map(get))
  return others.length > 0 ? MIXED : first
}

/** On the frame where it fires, in any direction. */
function socketsAt(animation: Animation, notify: Notify): string[] {
  const { first, last } = notifySpan(animation, notify)
  const poses = animation.frames[animation.reverse ? last : first]?.poses ?? []
  return poses.flatMap(({ sockets = [] }) => namesOf(sockets))
}

/** With its folder, where another has the same name. */
function labelOf(file: string, all: string[]): string {
  const name = basename(file)
  return all.some((other) => other !== file && basename(other) === name) ? `${basename(dirname(file))}/${name}` : name
}
