import { useState, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import type { ChosenTileset } from '../../tileset/source/choose'
import { CutEditor, hasTiles } from '../../tileset/source/CutEditor'
import { Button } from '../../ui/Button'
import { Dialog } from '../../ui/Dialog'

interface Props {
  guess: ChosenTileset
  add: (chosen: ChosenTileset) => void
  close: () => void
}

export function AddTilesetDialog({ guess, add, close }: Props): JSX.Element {
  const [chosen, setChosen] = useState(guess)

  function finish(): void {
    close()
    add(chosen)
  }

  const accept = (
    <Button look="primary" data-default disabled={!hasTiles(chosen.tileset)} onClick={finish}>
      {t('tileset.addTileset')}
    </Button>
  )
  return (
    <Dialog title={t('tileset.addNamed', { name: guess.tileset.name })} onClose={close} buttons={accept} wide>
      <CutEditor chosen={chosen} onChange={setChosen} />
    </Dialog>
  )
}
