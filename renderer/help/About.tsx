import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { license, version } from '../../package.json'
import { Dialog } from '../ui/Dialog'
import { Hint } from '../ui/Section'

export function About({ close }: { close: () => void }): JSX.Element {
  return (
    <Dialog title={`Framefall ${version}`} onClose={close} closable>
      <p>{t('app.tagline')}</p>
      <Hint>{t('help.terms', { license })}</Hint>
    </Dialog>
  )
}
