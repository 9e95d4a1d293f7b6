import { PackagePlus } from 'lucide-react'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { attach, attachmentOn, setBehind, shipAttachment } from '#shared/sprite/edits/attachments'
import type { Attachment, Socket } from '#shared/sprite/model'
import type { PoseItemKey } from '#shared/sprite/poseItems'
import { useTabValue } from '../../documents/editor'
import { spriteNow } from '../../documents/referredDocuments'
import { Button } from '../../ui/Button'
import { commonValue } from '../../ui/fields'
import { Field, Hint } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { Select } from '../../ui/Select'
import { SpriteChoice } from '../SpriteChoice'
import type { TargetProps } from './view'

interface Props extends TargetProps {
  itemKey: PoseItemKey
  /** Its name, and itself on each of the selected frames. */
  socket: string
  sockets: Socket[]
}

const SIDES = ['front', 'behind'] as const

export function AttachmentFields({ tab, target, itemKey, socket, sockets }: Props): JSX.Element {
  const attachment = useTabValue(tab, ({ content }) => attachmentOn(content, socket))
  const attached = useTabValue(tab, () => attachment && spriteNow(attachment.file))
  const playsEffect = tab.content.animations.some(({ notifies }) =>
    notifies.some(({ effect }) => effect?.socket === socket),
  )
  const isAllBehind = !attachment?.ships && attachment?.behind
  const side = commonValue(sockets, ({ behind }) => (behind || isAllBehind ? 'behind' : 'front'))
  const hold = (held: Omit<Attachment, 'socket'> | undefined): void =>
    tab.edit((sprite) => attach(sprite, socket, held))

  function choose(file: string | undefined): void {
    if (file === undefined) return hold(undefined)
    tab.edit((sprite) => attach(shipAttachment(sprite, socket), socket, { file, ships: true }))
  }

  return (
    <>
      <Field label={t('pose.attach')}>
        <SpriteChoice
          tab={tab}
          label={t('pose.attachedSprite')}
          none={t('pose.nothing')}
          file={attachment?.file}
          onChange={choose}
        />
      </Field>
      {attachment && (
        <Field label={t('pose.plays')}>
          <Select
            label={t('pose.attachedAnimation')}
            value={attachment.animation}
            options={[
              { value: undefined, label: t('pose.sameAnimation') },
              ...(attached?.animations ?? []).map(({ name }) => ({ value: name, label: name })),
            ]}
            onChange={(animation) => hold({ ...attachment, animation })}
          />
        </Field>
      )}
      {(attachment || playsEffect || side !== 'front') && (
        <Field label={t('effects.side')}>
          <Segmented
            label={t('effects.sideOnFrames')}
            value={side}
            options={SIDES.map((value) => ({ value, label: t(`effects.side_${value}`) }))}
            onChange={(chosen) => tab.edit((sprite) => setBehind(sprite, target, itemKey, socket, chosen === 'behind'))}
          />
        </Field>
      )}
      {attachment && !attachment.ships && (
        <>
          <Hint>{t('effects.previewOnly')}</Hint>
          <Button icon={PackagePlus} onClick={() => tab.edit((sprite) => shipAttachment(sprite, socket))}>
            {t('effects.ship')}
          </Button>
        </>
      )}
    </>
  )
}
