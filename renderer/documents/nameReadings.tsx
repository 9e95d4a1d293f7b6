import { basename } from 'pathe'
import { useState, type JSX } from 'react'
import type { UnsureNames } from '#shared/ipc/requests'
import { languageName, t } from '#shared/messages/translate'
import { attempt, report, type Offer } from '../notices/notices'
import { Dialog, showDialog } from '../ui/Dialog'
import { Hint } from '../ui/Section'
import css from './nameReadings.module.css'

type Choose = (encoding: string) => Promise<void>

/** Says how an archive's names were read. Without `choose`, the user has to open its workspace to change that. */
export function offerOtherReadings(unsure: UnsureNames, choose?: Choose): void {
  const { zip, readings } = unsure
  const [{ encoding, names }] = readings
  const offers: Offer[] | undefined = choose && [
    {
      label: 'unpack.otherReadings',
      accept: () => showDialog((close) => <ReadingsDialog unsure={unsure} choose={choose} close={close} />),
    },
  ]
  const values = { encoding, name: names[0] ?? '' }
  report([{ severity: 'info', file: zip, key: 'unpack.guessedNames', values, offers }], `names ${zip}`)
}

function ReadingsDialog({
  unsure,
  choose,
  close,
}: {
  unsure: UnsureNames
  choose: Choose
  close: () => void
}): JSX.Element {
  const { zip, readings } = unsure
  const [chosen, setChosen] = useState(readings[0].encoding)
  const accept = { label: t('unpack.useReading'), run: apply }
  function apply(): void {
    report([], `names ${zip}`)
    void attempt(() => choose(chosen))
  }
  function cancel(): void {
    close()
    offerOtherReadings(unsure, choose)
  }
  return (
    <Dialog title={t('unpack.readingsTitle', { name: basename(zip) })} onClose={cancel} accept={accept} wide>
      <Hint>{t('unpack.readingsHint')}</Hint>
      <div className={css.readings} role="radiogroup" aria-label={t('unpack.readingsHint')}>
        {readings.map(({ encoding, languages, names }) => (
          <label key={encoding}>
            <input type="radio" name="encoding" checked={encoding === chosen} onChange={() => setChosen(encoding)} />
            <span>{names.join(', ')}</span>
            <small>{languages.map(languageName).join(', ')}</small>
            <small>{encoding}</small>
          </label>
        ))}
      </div>
    </Dialog>
  )
}
