import weakMemoize from '@emotion/weak-memoize'
import { memoize } from 'es-toolkit'
import { PlayingEffect } from '#shared/adapters/PlayingEffect'
import { spritesNamedBy } from '#shared/adapters/linkedFiles'
import type { Shown } from '#shared/adapters/mount'
import { Rig, type Art, type RigLayer, type RigHost } from '#shared/adapters/Rig'
import type { Transform } from '#shared/adapters/transform'
import type { Point } from '#shared/base/geometry'
import { spriteDataOf, type CompiledSprite } from '#shared/sprite/compile'
import type { Slice } from '#shared/sprite/model'
import { frameNow } from '../canvas/frames'
import { spriteNow } from '../documents/referredDocuments'
import { playSound, speaker, useMute } from '../documents/sounds'
import type { PlacedFrame } from './placedFrames'
import { compiledOf } from './playback'

/** A sprite in the editor, which goes by the path of its file. */
export interface EditorArt extends Art {
  slices: Slice[]
  hasSounds: boolean
}

export function editorArtOf(compiled: CompiledSprite, file: string | null): EditorArt {
  return artsOf(compiled)(file ?? '')
}

const artsOf = weakMemoize((compiled: CompiledSprite) =>
  memoize((name: string): EditorArt => ({
    data: spriteDataOf(compiled, name),
    slices: compiled.slices,
    hasSounds: compiled.animations.some(({ notifies }) => notifies.some(({ sound }) => sound)),
  })),
)

/** As a game would load it. Ask again on `useSpritesRevision`. */
export function linkedArt(file: string): EditorArt | undefined {
  const sprite = spriteNow(file)
  return sprite ? editorArtOf(compiledOf(sprite), file) : undefined
}

/** Itself first, then every sprite that it holds or plays, and theirs. */
export function artsWithin(art: EditorArt): EditorArt[] {
  const arts = new Set([art])
  for (const { data } of arts) for (const linked of spritesNamedBy(data).map(linkedArt)) if (linked) arts.add(linked)
  return [...arts]
}

export function placedLayers(layers: RigLayer<EditorArt>[], origin: Point): PlacedFrame[] {
  return layers.flatMap(({ art, pose, transform }) => {
    const slice = art.slices[pose.image]
    const loaded = slice && frameNow(slice.picture)
    return slice ? { origin, mount: transform, pose, slice, bitmap: loaded && loaded.bitmap } : []
  })
}

/** The editor's stand-in for a game engine: it plays one sprite's rig, as the adapters do. */
export class RigScene {
  readonly rig: Rig<EditorArt>
  /** Whether anything in it can make a sound. */
  readonly hasSounds: boolean
  #effects: { effect: PlayingEffect<EditorArt>; isBehind: boolean }[] = []
  #isHeard = false

  /** `place` says where the sprite stands, in the space that effects stay in. */
  constructor(art: EditorArt, shown: Shown, place: () => Transform) {
    const host: RigHost<EditorArt> = {
      find: (_holder, file) => linkedArt(file),
      playSound: (_holder, file, lateMs) => this.#isHeard && playSound(file, lateMs),
      spawn: (spawn) => {
        const effect = new PlayingEffect(spawn, host)
        this.#effects = [...this.#effects, { effect, isBehind: spawn.isBehind }]
        effect.update(spawn.lateMs)
      },
    }
    this.rig = new Rig(art, shown, host, place)
    this.hasSounds = artsWithin(art).some(({ hasSounds }) => hasSounds)
  }

  get hasEffects(): boolean {
    return this.#effects.length > 0
  }

  /** Before the animator that the rig follows is updated. Only until `finishUpdate` is anything heard. */
  startUpdate(deltaMs: number, isHeard: boolean): void {
    if (isHeard && this.hasSounds && !useMute.getState().isMuted) speaker.open()
    this.#isHeard = isHeard
    for (const { effect } of this.#effects) effect.update(deltaMs)
  }

  /** `playedMs` is the time for which the animator ran. */
  finishUpdate(playedMs: number): void {
    this.rig.update(playedMs)
    this.#isHeard = false
    this.#effects = this.#effects.filter(({ effect }) => !effect.isOver)
  }

  /** Bottom first, with the sprite at `transform`, or without it. */
  layers(transform: Transform | undefined): RigLayer<EditorArt>[] {
    const effects = (isBehind: boolean): RigLayer<EditorArt>[] =>
      this.#effects.flatMap((each) => (each.isBehind === isBehind ? each.effect.layers() : []))
    return [...effects(true), ...(transform ? this.rig.layers(transform) : []), ...effects(false)]
  }
}
