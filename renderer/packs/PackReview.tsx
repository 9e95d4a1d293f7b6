import { Group, Undo2 } from 'lucide-react'
import { basename } from 'pathe'
import { useEffect, useMemo, useState, type JSX } from 'react'
import { useStore } from 'zustand'
import { idsOf } from '#shared/base/collections'
import { foldName } from '#shared/base/names'
import { describeProblem } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import type { Sprite } from '#shared/sprite/model'
import type { Action } from '../actions/action'
import { closePack, reviewOpen, usePacks, type Pack } from '../documents/packs'
import type { Tab } from '../documents/Tab'
import { tabsOfKind, useTabs } from '../documents/tabs'
import { Button } from '../ui/Button'
import { ask, Dialog } from '../ui/Dialog'
import { chordOf } from '../ui/keys'
import { SearchField } from '../ui/SearchField'
import { applyToTabs, saveTicked } from './finish'
import { isCutInDoubt, openGuesses, usesIn } from './guesses'
import { Inspector } from './Inspector'
import { Notes } from './Notes'
import css from './packs.module.css'
import { keepReview } from './recovery'
import { createReview, editDrafts, selectDrafts, undoEdit, whileBusy } from './review'
import { SpriteGrid } from './SpriteGrid'

export const regroupSprites: Action<Tab<Sprite>> = {
  label: 'packs.regroup',
  icon: Group,
  menu: 'editor',
  enabled: isOriginal,
  run: (tab) => reviewOpen(tabsOfKind(useTabs.getState().tabs, 'sprite').filter(isOriginal), tab),
}

/** A variant is grouped and cut as its original is. */
function isOriginal({ content }: Tab<Sprite>): boolean {
  return !content.variantOf
}

export function PackOutlet(): JSX.Element | null {
  const pack = usePacks(({ packs }) => packs[0])
  return pack ? <PackReview key={pack.id} pack={pack} /> : null
}

function PackReview({ pack }: { pack: Pack }): JSX.Element {
  const [review] = useState(() => createReview(pack))
  const [search, setSearch] = useState('')
  const { drafts, past, selected, isBusy, failure } = useStore(review)
  const shown = drafts.filter(({ name }) => foldName(name).includes(foldName(search.trim())))
  const count = drafts.filter(({ isTicked }) => isTicked).length
  const isFound = pack.kind === 'found'
  const [found] = useState(() => usesIn(drafts))
  const uses = useMemo(() => usesIn(drafts), [drafts])
  const guesses = isFound ? openGuesses(pack.problems, found, uses) : []
  const guessed = new Set(guesses.flatMap(({ file }) => uses.get(file)?.draft.id ?? []))

  useEffect(() => keepReview(review, pack), [review, pack])
  useEffect(() => {
    function undoByKey(event: KeyboardEvent): void {
      const isTyping = event.target instanceof HTMLInputElement && event.target.type !== 'checkbox'
      if (chordOf(event) === 'Mod+Z' && !isTyping && !review.getState().isBusy) undoEdit(review)
    }
    window.addEventListener('keydown', undoByKey)
    return () => window.removeEventListener('keydown', undoByKey)
  }, [review])

  async function close(): Promise<void> {
    if (isBusy) return
    const question = { title: t('packs.discardTitle'), text: t('packs.discardText'), choices: ['app.discard' as const] }
    if (past.length === 0 || (await ask(question))) closePack(pack)
  }

  function tick(isTicked: boolean): void {
    const ids = new Set(selected.length > 0 ? selected : idsOf(shown))
    editDrafts(review, (all) => all.map((draft) => (ids.has(draft.id) ? { ...draft, isTicked } : draft)))
  }

  const finish = isFound ? (
    <Button
      variant="primary"
      disabled={isBusy || count === 0}
      onClick={() => void whileBusy(review, () => saveTicked(review, pack))}
    >
      {t('packs.save', { count })}
    </Button>
  ) : (
    <Button variant="primary" disabled={isBusy || past.length === 0} onClick={() => applyToTabs(review, pack)}>
      {t('sprite.apply')}
    </Button>
  )
  const title = isFound ? t('packs.title', { name: basename(pack.folder) }) : t('packs.regroupTitle')
  const selectShown = (): void => selectDrafts(review, idsOf(shown))
  return (
    <Dialog full title={title} onClose={() => void close()} buttons={finish}>
      <fieldset className={css.review} disabled={isBusy}>
        <div className={css.tools}>
          <SearchField label={t('packs.find')} value={search} onChange={setSearch} onAccept={selectShown} />
          <Button onClick={selected.length > 0 ? () => selectDrafts(review, []) : selectShown}>
            {t(selected.length > 0 ? 'packs.selectNone' : 'packs.selectAll')}
          </Button>
          {isFound && (
            <Button onClick={() => tick(true)}>
              {t(selected.length > 0 ? 'packs.tickSelected' : 'packs.tickAll')}
            </Button>
          )}
          {isFound && (
            <Button onClick={() => tick(false)}>
              {t(selected.length > 0 ? 'packs.untickSelected' : 'packs.untickAll')}
            </Button>
          )}
          <Button icon={Undo2} disabled={past.length === 0} onClick={() => undoEdit(review)}>
            {t('app.undo')}
          </Button>
        </div>
        <SpriteGrid review={review} shown={shown} canTick={isFound} guessed={guessed} />
        <Inspector
          review={review}
          isInDoubt={(file) => !isFound || isCutInDoubt(file, pack.problems)}
          canRename={({ id }) => isFound || !idsOf(pack.tabs).includes(id)}
        />
        {isFound && pack.problems.length > 0 && (
          <Notes review={review} folder={pack.folder} problems={pack.problems} guesses={guesses} uses={uses} />
        )}
        {failure && (
          <p role="alert" className={css.failure}>
            {describeProblem(failure)}
          </p>
        )}
      </fieldset>
    </Dialog>
  )
}
