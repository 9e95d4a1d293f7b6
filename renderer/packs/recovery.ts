// What is changed in a review is in no document yet, so it has a recovery copy of its own.

import weakMemoize from '@emotion/weak-memoize'
import { throttle } from 'es-toolkit'
import { dirname } from 'pathe'
import { idsOf } from '#shared/base/collections'
import { linkedPaths, parseDocument, plannedFile, serializeDocument } from '#shared/project/documents'
import type { KeptReview } from '#shared/project/recovery/session'
import type { Sprite } from '#shared/sprite/model'
import { call } from '../bridge/call'
import type { Pack } from '../documents/packs'
import { DELAY_MS } from '../documents/recoveryCopies'
import { attempt } from '../notices/notices'
import { editDrafts, type ReviewStore } from './review'

/** Its links are written from beside its art. */
const stored = weakMemoize((sprite: Sprite) => {
  const file = plannedFile(dirname(linkedPaths(sprite)[0] ?? '/'), 'draft', 'sprite')
  return { file, text: serializeDocument(sprite, file) }
})

/** Brings back what was kept, as one undo step, and keeps every change until the function that it gives is called. */
export function keepReview(review: ReviewStore, pack: Pack): () => void {
  function current(): KeptReview | null {
    const { drafts, past } = review.getState()
    if (past.length === 0) return null
    const of = pack.kind === 'found' ? { folder: pack.folder } : { tabs: idsOf(pack.tabs) }
    return { of, drafts: drafts.map(({ content, ...rest }) => ({ ...rest, ...stored(content) })) }
  }
  const keepSoon = throttle(() => void attempt(() => call('keepReview', current())), DELAY_MS)
  const stopHearing = review.subscribe((now, before) => now.drafts !== before.drafts && keepSoon())

  // Once it is heard, since the review before this one has removed the copy.
  const { kept } = pack
  if (kept)
    editDrafts(review, () =>
      kept.map(({ file, text, ...rest }) => ({ ...rest, content: parseDocument('sprite', text, file) })),
    )

  return () => {
    stopHearing()
    keepSoon.cancel()
    void attempt(() => call('keepReview', null))
  }
}
