import { useState, type JSX } from 'react'
import { foldName } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import { commonOrders, namesIn } from '#shared/sprite/angles'
import { sliceOf } from '#shared/sprite/lookup'
import type { SliceId, Sprite } from '#shared/sprite/model'
import { Thumbnail } from '../../canvas/Thumbnail'
import { CaptionedSelect } from '../../ui/captioned'
import { Dialog } from '../../ui/Dialog'
import { requireName } from '../../ui/fields'
import { Hint, Row } from '../../ui/Section'
import { TextField } from '../../ui/TextField'

const THUMBNAILS = 4

interface Props {
  sprite: Sprite
  lines: SliceId[][]
  onAccept: (names: string[]) => void
  close: () => void
}

/** Asks which way each row or column of a block faces. */
export function DirectionsDialog({ sprite, lines, onAccept, close }: Props): JSX.Element {
  const orders = commonOrders(lines.length)
  const [names, setNames] = useState(() => (orders[0] ? namesIn(orders[0]) : lines.map((_, line) => String(line))))
  const areDistinct = new Set(names.map(foldName)).size === names.length

  const accept = { label: t('sprite.makeAnimation'), disabled: !areDistinct, run: () => onAccept(names) }
  return (
    <Dialog title={t('sprite.nameDirections')} onClose={close} accept={accept}>
      {orders.length > 0 && (
        <CaptionedSelect
          label={t('sprite.directionOrder')}
          value={names.join(', ')}
          placeholder={t('sprite.ownOrder')}
          options={orders.map((order) => ({ value: order, label: order }))}
          onChange={(order) => setNames(namesIn(order))}
        />
      )}
      {lines.map((line, index) => (
        <Row key={line[0]}>
          <TextField
            label={t('sprite.directionNumbered', { number: index + 1 })}
            value={names[index] ?? ''}
            validate={requireName}
            onCommit={(text) => setNames(names.with(index, text.trim()))}
          />
          {line.slice(0, THUMBNAILS).map((id) => (
            <Thumbnail key={id} picture={sliceOf(sprite, id).picture} size={32} />
          ))}
        </Row>
      ))}
      <Hint>{t(areDistinct ? 'sprite.directionsHint' : 'sprite.directionsClash')}</Hint>
    </Dialog>
  )
}
