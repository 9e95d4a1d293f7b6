import { xor } from 'es-toolkit'
import { useState, type JSX } from 'react'
import { Cancelled } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import type { Namesake, Rename } from '#shared/uses/rename'
import { Button } from '../ui/Button'
import { askWith, Dialog } from '../ui/Dialog'
import { Switch } from '../ui/Switch'
import { shownPath } from './documentKeys'
import css from './uses.module.css'

interface Props {
  rename: Rename
  others: Namesake[]
  /** How many sprites it is made in, whatever is chosen. */
  certain: number
  answer: (chosen: Namesake[] | null) => void
}

/** Asks which of the other sprites a rename is for. */
export async function chooseSprites(rename: Rename, others: Namesake[], certain: number): Promise<Namesake[]> {
  const chosen = await askWith<Namesake[]>((answer) => <RenameDialog {...{ rename, others, certain, answer }} />)
  if (!chosen) throw new Cancelled()
  return chosen
}

function RenameDialog({ rename: { kind, from, to }, others, certain, answer }: Props): JSX.Element {
  const possible = others.filter(({ clash }) => clash !== 'taken')
  const [chosen, setChosen] = useState(possible)
  const count = certain + chosen.length
  const accept = (
    <Button variant="primary" data-default disabled={count === 0} onClick={() => answer(chosen)}>
      {t('uses.renameIn', { count })}
    </Button>
  )

  function noteOn({ clash, isInStep }: Namesake): string | undefined {
    if (clash === 'taken') return t(kind === 'animation' ? 'uses.taken_animation' : 'uses.taken_socket', { from, to })
    if (clash === 'merges') return t('uses.merges', { to })
    return isInStep ? t('uses.inStep') : undefined
  }

  return (
    <Dialog title={t('uses.renameTitle', { from, to })} onClose={() => answer(null)} buttons={accept}>
      <div className={css.all}>
        <p>{t('uses.renameText', { count: others.length })}</p>
        {possible.length > 1 && (
          <Switch
            label={t('uses.allSprites')}
            checked={chosen.length === possible.length}
            onChange={(isOn) => setChosen(isOn ? possible : [])}
          />
        )}
      </div>
      <ul className={css.sprites}>
        {others.map((other) => {
          const [label, note] = [shownPath(other.key), noteOn(other)]
          return (
            <li key={other.key} className={css.choice}>
              <span>{label}</span>
              <Switch
                label={label}
                checked={chosen.includes(other)}
                disabled={other.clash === 'taken'}
                onChange={() => setChosen(xor(chosen, [other]))}
              />
              {note && <small>{note}</small>}
            </li>
          )
        })}
      </ul>
    </Dialog>
  )
}
