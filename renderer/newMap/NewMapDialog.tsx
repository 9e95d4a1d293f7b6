import { ImagePlus, Map as MapIcon } from 'lucide-react'
import { useState, type JSX } from 'react'
import { uniqueName } from '#shared/base/names'
import { createMap } from '#shared/map/create'
import { gridFor } from '#shared/map/edits/grid'
import { fitBodyToTiles, needsBodyFitted } from '#shared/map/edits/player'
import { MAX_MAP_SIDE, ORIENTATIONS } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import type { BodySettings, MapGrid } from '#shared/runtime/index'
import { isStaggered } from '#shared/runtime/projection'
import type { Action } from '../actions/action'
import { call } from '../bridge/call'
import { openTab, useTabs } from '../documents/tabs'
import { attempt } from '../notices/notices'
import { chooseFile, isTilesetSource, readTileset, type ChosenTileset } from '../tilesetPanes/source/choose'
import { CutEditor, hasTiles } from '../tilesetPanes/source/CutEditor'
import { FileField } from '../tilesetPanes/source/FileField'
import { Button } from '../ui/Button'
import { CaptionedSelect } from '../ui/captioned'
import { Dialog, showDialog } from '../ui/Dialog'
import { useDropHandler } from '../ui/fileDrop'
import { SizeField } from '../ui/NumberField'
import { Placeholder } from '../ui/Placeholder'
import { Hint } from '../ui/Section'
import { workspaceFolder } from '../workspace/workspace'
import { CellFields } from './CellFields'

interface Props {
  from?: ChosenTileset
  /** Hears which tileset the map was made from in the end. */
  onCreated?: (chosen: ChosenTileset) => void
  close: () => void
}

function NewMapDialog({ from, onCreated, close }: Props): JSX.Element {
  const [chosen, setChosen] = useState(from)
  const [bounds, setBounds] = useState(() => createMap().bounds)
  // Each follows the tileset until the user has said otherwise.
  const [orientation, setOrientation] = useState<{ chosen: MapGrid['orientation'] }>()
  const [edited, setEdited] = useState<MapGrid>()
  const drawnFor = chosen?.tileset.isometricCell && 'isometric'
  const grid = edited ?? gridFor(chosen?.tileset, orientation ? orientation.chosen : drawnFor)
  const file = chosen?.sharedFile ?? chosen?.tileset.image?.file
  const choose = async (): Promise<void> => setChosen(await readTileset(await chooseFile('sources', workspaceFolder())))
  useDropHandler((dropped) => (isTilesetSource(dropped) ? readTileset(dropped).then(setChosen) : undefined))

  async function create(): Promise<void> {
    const isometricCell = { width: grid.tileWidth, height: grid.tileHeight }
    const isOwn = chosen && chosen.sharedFile === undefined
    const tileset = isOwn && grid.orientation === 'isometric' ? { ...chosen.tileset, isometricCell } : chosen?.tileset
    const blank = createMap(tileset, { bounds, ...grid }, chosen?.sharedFile)
    const content = !isStaggered(grid) && needsBodyFitted(blank, await workspaceBody()) ? fitBodyToTiles(blank) : blank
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
        <CaptionedSelect
          label={t('orientation.label')}
          value={grid.orientation}
          options={[undefined, ...ORIENTATIONS].map((value) => ({
            value,
            label: t(`orientation.name_${value ?? 'orthogonal'}`),
          }))}
          onChange={(value) => {
            setOrientation({ chosen: value })
            setEdited(undefined)
          }}
        />
        {grid.orientation && <CellFields grid={grid} sizeLabel={t('orientation.cellSize')} onChange={setEdited} />}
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
