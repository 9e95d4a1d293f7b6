import { Command } from 'cmdk'
import { useMemo, useState, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import { Dialog } from '../ui/Dialog'
import fields from '../ui/fields.module.css'
import popup from '../ui/popup.module.css'
import { searchableAssets, shownFolderOf, type Asset } from '../workspace/assets'
import { useWorkspace } from '../workspace/workspace'
import { openAsset } from './assetActions'
import css from './AssetBrowser.module.css'
import { AssetPicture } from './AssetPicture'
import { searchAssets, searchLoosely } from './search'
import { reveal } from './view'

const MOST_SHOWN = 24

export function OpenByName({ root, close }: { root: string; close: () => void }): JSX.Element {
  const listing = useWorkspace((state) => state.listing)
  const files = useMemo(() => searchableAssets(listing, root).filter(({ kind }) => kind !== 'folder'), [listing, root])
  const [query, setQuery] = useState('')
  const shown = useMemo(() => {
    const found = searchAssets(files, query, root)
    return (found.length > 0 ? found : searchLoosely(files, query)).slice(0, MOST_SHOWN)
  }, [files, query, root])

  function choose(asset: Asset): void {
    close()
    if (asset.kind === 'sound') reveal([asset.path])
    openAsset(asset)
  }

  return (
    <Dialog title={t('browser.openByNameTitle')} onClose={close}>
      <Command label={t('browser.typeName')} shouldFilter={false}>
        <div className={fields.box}>
          <Command.Input placeholder={t('browser.typeName')} value={query} onValueChange={setQuery} />
        </div>
        <Command.List label={t('app.files')} className={popup.commands}>
          <Command.Empty className={popup.item}>{t('browser.noMatch')}</Command.Empty>
          {shown.map((asset) => (
            <Command.Item key={asset.path} value={asset.path} className={css.choice} onSelect={() => choose(asset)}>
              <AssetPicture asset={asset} size={32} plays />
              <span className={css.name}>{asset.name}</span>
              <span className={css.place}>{shownFolderOf(asset, root)}</span>
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  )
}
