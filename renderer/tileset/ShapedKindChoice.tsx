import { TriangleRight } from 'lucide-react'
import type { JSX } from 'react'
import type { CollisionKind } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { Select } from '../ui/Select'
import { SHAPED_KINDS } from './kindShapes'

interface Props {
  label: string
  /** Any kind; it shows as chosen when it is one of these. */
  value: CollisionKind | undefined
  onChange: (kind: CollisionKind) => void
  disabled?: boolean
}

/** Slopes, ladders and hazards behind one button, beside those of the everyday kinds. */
export function ShapedKindChoice(props: Props): JSX.Element {
  const options = SHAPED_KINDS.map(({ kind, icon }) => ({ value: kind, icon, label: t(`map.kind_${kind}`) }))
  return <Select {...props} options={options} icon={TriangleRight} compact />
}
