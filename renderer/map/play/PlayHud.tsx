import { Gamepad2 } from 'lucide-react'
import { useEffect, useRef, useSyncExternalStore, type JSX } from 'react'
import { useStore } from 'zustand'
import { useShallow } from 'zustand/shallow'
import type { Size } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { everHas } from '#shared/playtest/actors'
import type { PlayEvent, PlayFrame } from '#shared/playtest/play/PlayLog'
import { DEFAULT_DIRECTION } from '#shared/sprite/create'
import { ActionButton } from '../../actions/ActionButton'
import { LagControls } from '../../canvas/LagControls'
import { useTabValue } from '../../documents/editor'
import { useSpritesRevision } from '../../documents/referredDocuments'
import { MuteButton } from '../../spriteDrawing/mute'
import { looksOfName } from '../../spriteDrawing/labels'
import { usePlayable } from '../playable'
import { mapCamera, useSettledMap, type MapProps } from '../view'
import { editShownRoom, showGuides, usePlayRequests } from './actions'
import { describeEvent } from './drawGuides'
import { runningGame, type Game } from './Game'
import { ACTION_BUTTONS, connectedPads, describeKey } from './input'
import { describeItems, StartItems } from './ItemsField'
import { characterOf, lacksAngles, PlayerChoice, toggleFacing } from './playerSprite'
import css from './PlayHud.module.css'
import { SetupNote } from './setup'
import { playView, shownPlay, type Showing } from './view'

const SHOWN_EVENTS = 5

/** What lies over the canvas during a game or a route. */
export function PlayHud({ tab }: MapProps): JSX.Element | null {
  const { showing, viewSize } = useStore(shownPlay(tab))
  const { game } = useStore(runningGame(tab))
  usePlayRequests(tab)
  if (!showing) return null
  return (
    <>
      {viewSize && <Letterbox tab={tab} viewSize={viewSize} />}
      {game && <Events game={game} />}
      <div className={css.corner}>
        <Whereabouts tab={tab} showing={showing} />
        {game && <OwnSetupNote tab={tab} />}
      </div>
      {game && <Controls tab={tab} game={game} />}
    </>
  )
}

/** Hides what is outside the game's view. */
function Letterbox({ tab, viewSize }: MapProps & { viewSize: Size }): JSX.Element {
  const zoom = useStore(mapCamera(tab), ({ camera }) => camera?.zoom ?? 0)
  return (
    <div className={css.letterbox}>
      <div style={{ width: viewSize.width * zoom, height: viewSize.height * zoom }} />
    </div>
  )
}

/** The room, in a world, and the items that are held. */
function Whereabouts({ tab, showing: { frames } }: MapProps & { showing: Showing }): JSX.Element {
  const room = useStore(frames, (frame) => (frame.room.id === undefined ? undefined : frame.room.name))
  const items = useStore(
    frames,
    useShallow((frame) => describeItems(frame.items)),
  )
  const isAway = useStore(shownPlay(tab), ({ away }) => away !== undefined)
  return (
    <div className={css.whereabouts}>
      {items.length > 0 && (
        <ul aria-label={t('play.items')}>
          {items.map((item) => (
            <li key={item}>{item}</li>
          ))}
        </ul>
      )}
      {room !== undefined && <output aria-label={t('play.currentRoom')}>{room}</output>}
      {isAway && <ActionButton action={editShownRoom} tab={tab} />}
    </div>
  )
}

/** At the top, since the player and its floor are most often at the bottom. */
function OwnSetupNote({ tab }: MapProps): JSX.Element {
  const isAway = useStore(shownPlay(tab), ({ away }) => away !== undefined)
  return <div className={css.setup}>{!isAway && <SetupNote tab={tab} />}</div>
}

function Controls({ tab, game }: MapProps & { game: Game }): JSX.Element {
  const { frameRate } = useStore(playView(tab))
  // Lag is there to be seen on the trail.
  function spike(): void {
    playView(tab).setState({ showsGuides: true })
    game.spike()
  }
  return (
    <div className={css.panel}>
      <div role="toolbar" aria-label={t('play.controls')} className={css.controls}>
        <Player tab={tab} />
        <div className={css.startItems}>
          <StartItems tab={tab} />
        </div>
        <LagControls
          frameRate={frameRate}
          onFrameRate={(chosen) => playView(tab).setState({ frameRate: chosen, showsGuides: true })}
          onSpike={spike}
        />
        <ActionButton action={showGuides} tab={tab} />
        <Mute tab={tab} game={game} />
        <Readout game={game} label={t('play.position')} textOf={positionOf} />
        <Readout game={game} label={t('play.showing')} textOf={animationOf} />
      </div>
      <Keys tab={tab} game={game} />
    </div>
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

function Keys({ tab, game }: MapProps & { game: Game }): JSX.Element {
  useSpritesRevision()
  const actionKeys = useTabValue(tab, characterOf)?.keys ?? []
  const topDown = useStore(game.frames, (frame) => frame.topDown)
  const dashes = everHas(usePlayable(tab), 'dashSpeed')
  const hasPad = useSyncExternalStore(onPadsChanged, () => connectedPads().length > 0)
  const walking = [{ keys: ['← ↑ ↓ →', 'W A S D'], does: t('play.keyMove') }]
  const platforming = [
    { keys: ['← →', 'A D'], does: t('play.keyMove') },
    { keys: ['↑ ↓', 'W S'], does: t('play.keyClimb') },
    { keys: ['Space'], pad: 'A', does: t('play.keyJump') },
  ]
  const rows: { keys: string[]; pad?: string; does: string }[] = [
    ...(topDown ? walking : platforming),
    ...(dashes ? [{ keys: ['Shift'], pad: 'RT', does: t('play.keyDash') }] : []),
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
