import weakMemoize from '@emotion/weak-memoize'
import { shallow } from 'zustand/shallow'
import type { Shown } from '#shared/adapters/mount'
import { IDENTITY, shifted, type Transform } from '#shared/adapters/transform'
import { namesOf } from '#shared/base/collections'
import { findNamed } from '#shared/base/names'
import type { Animator } from '#shared/runtime/index'
import { compassPoints } from '#shared/sprite/compass'
import { withAllShipped } from '#shared/sprite/edits/attachments'
import type { Direction } from '#shared/sprite/model'
import { useSpritesRevision } from '../../documents/referredDocuments'
import { compiledOf, startAnimator } from '../../spriteDrawing/playback'
import { editorArtOf, placedLayers, RigScene, type EditorArt } from '../../spriteDrawing/RigScene'
import { playerOf, type Accompaniment } from '../playback/Player'
import { compiledAnimation, currentDirection, type SpriteTab } from '../view'
import { shownTrail, travelAt } from './travel'
import { previewView } from './view'

export function shownDirections(tab: SpriteTab): Direction[] {
  const current = currentDirection(tab)
  const played = compiledAnimation(tab)?.directions ?? []
  const { showsAllDirections } = previewView(tab).getState()
  const wanted = showsAllDirections
    ? compassPoints(tab.content.directions).map(({ direction }) => direction)
    : [current]
  return wanted.flatMap((direction) =>
    direction && played.some(({ name }) => name === direction.name) ? direction : [],
  )
}

const shippedOf = weakMemoize(withAllShipped)

/** With the attachments that only the preview shows. */
export function previewArtOf(tab: SpriteTab): EditorArt {
  return editorArtOf(compiledOf(shippedOf(tab.content)), tab.document.file)
}

/** A scene for each direction that shows. After a jump or an edit, each is played afresh up to the playhead. */
class Scenes implements Accompaniment {
  #scenes = new Map<string, RigScene>()
  #unfollows: (() => void)[] = []
  #basis: unknown[] = []
  /** They show a first frame whose notifies the player has yet to fire. */
  #isAhead = false

  constructor(private readonly tab: SpriteTab) {}

  get isBusy(): boolean {
    return [...this.#scenes.values()].some(({ hasEffects }) => hasEffects)
  }

  get isLoading(): boolean {
    const layers = shownDirections(this.tab).flatMap(({ name }) => this.of(name)?.layers(IDENTITY) ?? [])
    return placedLayers(layers, { x: 0, y: 0 }).some(({ bitmap }) => bitmap === undefined)
  }

  of(direction: string): RigScene | undefined {
    if (this.#isStale()) this.#build(true)
    return this.#scenes.get(direction)
  }

  update(deltaMs: number, advance: () => void): void {
    if (this.#isStale() || this.#isAhead) this.#build(playerOf(this.tab).animator?.timeMs !== 0)
    const scenes = [...this.#scenes.values()]
    // Every direction has the same sounds.
    scenes.forEach((scene, index) => scene.startUpdate(deltaMs, index === 0))
    advance()
    for (const scene of scenes) scene.finishUpdate(deltaMs)
  }

  #isStale(): boolean {
    const { tab } = this
    const { animator, jumps } = playerOf(tab)
    const { showsMotion } = previewView(tab).getState()
    const sprites = [previewArtOf(tab), useSpritesRevision.getState()]
    const basis = [animator, jumps, showsMotion, ...sprites, ...namesOf(shownDirections(tab))]
    const isSame = shallow(basis, this.#basis)
    this.#basis = basis
    return !isSame
  }

  #build(replays: boolean): void {
    const { animator } = playerOf(this.tab)
    for (const unfollow of this.#unfollows.splice(0)) unfollow()
    this.#scenes = new Map()
    this.#isAhead = replays && animator?.timeMs === 0
    if (!animator) return
    for (const { name } of shownDirections(this.tab)) {
      const scene = sceneOf(this.tab, name, animator, replays && !animator.ended)
      this.#scenes.set(name, scene)
      this.#unfollows.push(scene.rig.follow(animator))
    }
  }
}

export const scenesOf = weakMemoize((tab: SpriteTab) => new Scenes(tab))

/** Its effects stay where they are spawned, measured from where the pass began. */
function sceneOf(tab: SpriteTab, direction: string, animator: Animator, replays: boolean): RigScene {
  const art = previewArtOf(tab)
  let clock = animator
  const shown: Shown = {
    get animation() {
      return findNamed(art.data.animations, clock.animation.name) ?? clock.animation
    },
    get direction() {
      return findNamed(this.animation.directions, direction) ?? clock.direction
    },
    get frame() {
      return clock.frame
    },
  }
  function place(): Transform {
    const { x, y } = travelAt(shownTrail(tab, direction), clock.timeMs)
    return shifted(IDENTITY, x, y)
  }
  const scene = new RigScene(art, shown, place)
  if (!replays) return scene

  const { animation, timeMs } = animator
  const playedMs = animation.speed > 0 ? timeMs / animation.speed : 0
  clock = startAnimator(animation)
  scene.rig.follow(clock)
  clock.update(playedMs)
  scene.finishUpdate(playedMs)
  clock = animator
  return scene
}
