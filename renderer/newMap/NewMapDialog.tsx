import { ImagePlus, Map as MapIcon } from 'lucide-react'
import { useState, type JSX } from 'react'
import { uniqueName } from '#shared/base/names'
import { createMap } from '#shared/map/create'
import { fitBodyToTiles, needsBodyFitted } from '#shared/map/edits/player'
import { MAX_MAP_SIDE } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import type { BodySettings } from '#shared/runtime/index'
import type { Action } from '../actions/action'
import { call } from '../bridge/call'
import { openTab, useTabs } from '../documents/tabs'
import { attempt } from '../notices/notices'
import { chooseFile, isTilesetSource, readTileset, type ChosenTileset } from '../tilesetPanes/source/choose'
import { CutEditor, hasTiles } from '../tilesetPanes/source/CutEditor'
import { FileField } from '../tilesetPanes/source/FileField'
import { Button } from '../ui/Button'
import { Dialog, showDialog } from '../ui/Dialog'
import { useDropHandler } from '../ui/fileDrop'
import { SizeField } from '../ui/NumberField'
import { Placeholder } from '../ui/Placeholder'
import { Hint } from '../ui/Section'
import { workspaceFolder } from '../workspace/workspace'

interface Props {
  from?: ChosenTileset
  /** Hears which tileset the map was made from in the end. */
  onCreated?: (chosen: ChosenTileset) => void
  close: () => void
}

function NewMapDialog({ from, onCreated, close }: Props): JSX.Element {
  const [chosen, setChosen] = useState(from)
  const [bounds, setBounds] = useState(() => createMap().bounds)
  const file = chosen?.sharedFile ?? chosen?.tileset.image?.file
  const choose = async (): Promise<void> => setChosen(await readTileset(await chooseFile('sources', workspaceFolder())))
  useDropHandler((dropped) => (isTilesetSource(dropped) ? readTileset(dropped).then(setChosen) : undefined))

  async function create(): Promise<void> {
    // A collection's size is that of its largest picture, which says nothing about the map's cells.
    const { tileWidth, tileHeight } = createMap(chosen?.tileset.image && chosen.tileset)
    const blank = createMap(chosen?.tileset, { bounds, tileWidth, tileHeight }, chosen?.sharedFile)
    const content = needsBodyFitted(blank, await workspaceBody()) ? fitBodyToTiles(blank) : blank
    const taken = useTabs.getState().tabs.map((tab) => tab.document.name)
    openTab({ name: uniqueName(t('tileset.untitledMap'), taken), file: null, content }, { unsaved: true })
    if (chosen) onCreated?.(chosen)
  }

  const placeholder = (
    <Placeholder>
      <ImagePlus />
      <Hint>{t('tileset.newMapHint')}</Hint>
      <Button data-default onClick={() => void attempt(choose)}>
        {t('tileset.chooseTileset')}
      </Button>
    </Placeholder>
  )
  const disabled = chosen && !hasTiles(chosen.tileset)
  const accept = { label: t('tileset.createMap'), disabled, run: () => void attempt(create) }
  return (
    <Dialog title={t('tileset.newMapTitle')} onClose={close} accept={accept} wide>
      <CutEditor key={file} chosen={chosen} onChange={setChosen} placeholder={placeholder}>
        <SizeField
          label={t('tileset.mapSize')}
          value={bounds}
          max={MAX_MAP_SIDE}
          onCommit={(size) => setBounds({ ...bounds, ...size })}
        />
        <hr />
        <FileField label={t('tileset.tileset')} file={file} choose={choose} />
      </CutEditor>
    </Dialog>
  )
}

async function workspaceBody(): Promise<Partial<BodySettings> | undefined> {
  const path = workspaceFolder()
  if (path === undefined) return undefined
  // Damaged settings are reported, and are no reason to refuse a map.
  let body: Partial<BodySettings> | undefined
  await attempt(async () => ({ body } = await call('readSettings', { path })), CONFIG_NAME)
  return body
}

export const newMapFromFile: Action<string> = {
  label: 'tileset.newMapFromFile',
  icon: MapIcon,
  enabled: isTilesetSource,
  run: async (file) => showNewMap(await readTileset(file)),
}

export function showNewMap(from?: ChosenTileset, onCreated?: (chosen: ChosenTileset) => void): void {
  showDialog((close) => <NewMapDialog from={from} onCreated={onCreated} close={close} />)
}
