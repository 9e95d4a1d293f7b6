// What a staggered or hexagonal map cannot do. Each says why when it is tried.

import { InputError } from '#shared/base/problems'
import type { MessageKey } from '#shared/messages/translate'
import { isStaggered } from '#shared/runtime/projection'
import type { MapTab } from './view'

export function refuseIfStaggered(tab: MapTab, reason: Extract<MessageKey, `orientation.${string}`>): void {
  if (isStaggered(tab.content)) throw new InputError('', reason)
}
