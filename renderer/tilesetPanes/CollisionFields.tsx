import { isNamedKind, partOf } from '#shared/map/cellParts'
import type { CollisionKind } from '#shared/map/model'
import { t } from '#shared/messages/translate'

export function labelOfKind(kind: CollisionKind): string {
  return isNamedKind(kind) ? t(`map.kind_${kind}`) : t(`shapes.part_${partOf(kind)?.role ?? 'blocked'}`)
}
