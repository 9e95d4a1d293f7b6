import { Gamepad2 } from 'lucide-react'
import { useEffect, useRef, useSyncExternalStore, type JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import type { PlayEvent, PlayFrame } from '#shared/playtest/play/session'
import { DEFAULT_DIRECTION } from '#shared/sprite/create'
import { ActionButton } from '../../actions/ActionButton'
import { LagControls } from '../../canvas/LagControls'
import { useTabValue } from '../../documents/editor'
import { useSpritesRevision } from '../../documents/referredDocuments'
import { MuteButton } from '../../spriteDrawing/mute'
import { looksOfName } from '../../spriteDrawing/labels'
import { bodySettingsOf, useSettledMap, type MapProps } from '../view'
import { runningGame, stopPlaying, type Game } from './Game'
import { ACTION_BUTTONS, connectedPads, describeKey } from './input'
import { characterOf, lacksAngles, PlayerChoice, toggleFacing } from './playerSprite'
import css from './PlayHud.module.css'
import { describeEvent } from './PlayLayer'
import { SetupNote } from './setup'
import { playView } from './view'

const SHOWN_EVENTS = 5

/** What lies over the canvas during play. Leaving the map stops the game. */
export function PlayHud({ tab }: MapProps): JSX.Element | null {
  const { game } = useStore(runningGame(tab))
  const { frameRate } = useStore(playView(tab))
  useEffect(() => () => stopPlaying(tab), [tab])
  if (!game) return null
  return (
    <>
      <Events game={game} />
      <div className={css.panel}>
        <SetupNote tab={tab} />
        <div role="toolbar" aria-label={t('play.controls')} className={css.controls}>
          <Player tab={tab} />
          <LagControls
            frameRate={frameRate}
            onFrameRate={(chosen) => playView(tab).setState({ frameRate: chosen })}
            onSpike={() => game.spike()}
          />
          <Mute tab={tab} game={game} />
          <Readout game={game} label={t('play.position')} textOf={positionOf} />
          <Readout game={game} label={t('play.showing')} textOf={animationOf} />
        </div>
        <Keys tab={tab} />
      </div>
    </>
  )
}

function Player({ tab }: MapProps): JSX.Element {
  useSettledMap(tab)
  useSpritesRevision()
  return (
    <div className={css.player}>
      <PlayerChoice tab={tab} />
      {lacksAngles(tab) && <ActionButton action={toggleFacing} tab={tab} />}
    </div>
  )
}

function Mute({ tab, game }: MapProps & { game: Game }): JSX.Element | false {
  return useStore(game.frames, () => game.hasSounds) && <MuteButton tab={tab} />
}

const positionOf = ({ feet }: PlayFrame): string => `${Math.round(feet.x)}, ${Math.round(feet.y)}`

function animationOf({ character }: PlayFrame): string {
  if (!character) return ''
  const { animation, direction } = character
  return direction === DEFAULT_DIRECTION.name ? animation : `${animation} · ${direction}`
}

/** Writes its text itself, since that changes at every frame. */
function Readout(props: { game: Game; label: string; textOf: (frame: PlayFrame) => string }): JSX.Element {
  const { game, label, textOf } = props
  const element = useRef<HTMLOutputElement>(null)
  useEffect(() => {
    function write(frame: PlayFrame): void {
      const text = textOf(frame)
      if (element.current && element.current.value !== text) element.current.value = text
    }
    write(game.frames.getState())
    return game.frames.subscribe(write)
  }, [game, textOf])
  return <output ref={element} aria-label={label} aria-live="off" className={css.readout} />
}

function Keys({ tab }: MapProps): JSX.Element {
  useSpritesRevision()
  const actionKeys = useTabValue(tab, characterOf)?.keys ?? []
  const topDown = useTabValue(tab, () => bodySettingsOf(tab).topDown)
  const hasPad = useSyncExternalStore(onPadsChanged, () => connectedPads().length > 0)
  const walking = [{ keys: ['← ↑ ↓ →', 'W A S D'], does: t('play.keyMove') }]
  const platforming = [
    { keys: ['← →', 'A D'], does: t('play.keyMove') },
    { keys: ['↑ ↓', 'W S'], does: t('play.keyClimb') },
    { keys: ['Space'], pad: 'A', does: t('play.keyJump') },
  ]
  const rows: { keys: string[]; pad?: string; does: string }[] = [
    ...(topDown ? walking : platforming),
    ...actionKeys.map(({ key, name }, place) => ({
      keys: [describeKey(key)],
      pad: ACTION_BUTTONS[place]?.name,
      does: name,
    })),
    { keys: ['Esc'], does: t('play.keyStop') },
  ]
  return (
    <ul aria-label={t('play.keys')} className={css.keys}>
      {rows.map(({ keys, pad, does }, index) => (
        <li key={index}>
          {keys.map((key) => (
            <kbd key={key}>{key}</kbd>
          ))}
          {hasPad && pad && (
            <kbd>
              <Gamepad2 />
              {pad}
            </kbd>
          )}
          {does}
        </li>
      ))}
    </ul>
  )
}

function onPadsChanged(listener: () => void): () => void {
  const listening = new AbortController()
  for (const type of ['gamepadconnected', 'gamepaddisconnected']) {
    window.addEventListener(type, listener, { signal: listening.signal })
  }
  return () => listening.abort()
}

function Events({ game }: { game: Game }): JSX.Element {
  const events = useStore(game.frames, (frame) => frame.events)
  const sprite = useStore(game.frames, (frame) => frame.sprite)
  return (
    <ol aria-label={t('play.events')} className={css.events}>
      {counted(events)
        .slice(-SHOWN_EVENTS)
        .map(({ first, count }) => (
          <li key={first.id} data-kind={first.kind}>
            <i
              style={{
                background: first.kind === 'notify' ? looksOfName(sprite, 'notify', first.name).color : undefined,
              }}
            />
            <span>{describeEvent(first)}</span>
            {count > 1 && <small>×{count}</small>}
          </li>
        ))}
    </ol>
  )
}

/** What happens again and again takes one line. */
function counted(events: PlayEvent[]): { first: PlayEvent; count: number }[] {
  const rows: ReturnType<typeof counted> = []
  for (const event of events) {
    const last = rows.at(-1)
    if (last?.first.kind === event.kind && describeEvent(last.first) === describeEvent(event)) last.count++
    else rows.push({ first: event, count: 1 })
  }
  return rows
}
