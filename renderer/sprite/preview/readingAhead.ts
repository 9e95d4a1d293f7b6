import { shallow } from 'zustand/shallow'
import { shownPose, type Shown } from '#shared/adapters/mount'
import { namesOf } from '#shared/base/collections'
import { findNamed } from '#shared/base/names'
import type { Slice } from '#shared/sprite/model'
import { readAhead } from '../../canvas/frames'
import { useSpritesRevision } from '../../documents/referredDocuments'
import { graphPlayback } from '../playback/liveGraph'
import { playerOf, shownIndex } from '../playback/Player'
import { compiledAnimation, type SpriteTab } from '../view'
import { mountedOn, slicesShownBy } from './framing'
import { previewArtOf, shownDirections } from './scenes'

/** Has the preview's pictures read before they show, until the returned function is called. */
export function keepReadingAhead(tab: SpriteTab): () => void {
  let seen: unknown[] = []
  /** Where the playhead was, while only the next few frames fit. */
  let streamedFrom: number | undefined
  function follow(): void {
    if (tab.isInGesture) return
    const { isLive } = graphPlayback(tab).getState()
    const now = [
      playerOf(tab).animator,
      compiledAnimation(tab),
      useSpritesRevision.getState(),
      isLive,
      ...namesOf(shownDirections(tab)),
    ]
    if (shallow(now, seen) && (streamedFrom ?? shownIndex(tab)) === shownIndex(tab)) return
    seen = now
    streamedFrom = readAhead(comingSlices(tab)) ? undefined : shownIndex(tab)
  }
  follow()
  return tab.subscribe(follow)
}

/** Soonest first: the directions in sight from the playhead on, then the others, then whatever a graph may go to. */
function* comingSlices(tab: SpriteTab): Iterable<Slice> {
  const art = previewArtOf(tab)
  const animation = findNamed(art.data.animations, compiledAnimation(tab)?.name ?? '')
  if (!animation) return
  const inSight = namesOf(shownDirections(tab))
  for (const isInSight of [true, false]) {
    const directions = animation.directions.filter(({ name }) => inSight.includes(name) === isInSight)
    for (const frame of playerOf(tab).comingFrames) {
      for (const shown of directions.map((direction): Shown => ({ animation, direction, frame }))) {
        const own = { poses: [shownPose(shown) ?? []].flat(), slices: art.slices }
        yield* [own, ...mountedOn(shown, art)].flatMap(slicesShownBy)
      }
    }
  }
  if (graphPlayback(tab).getState().isLive) yield* art.slices
}
