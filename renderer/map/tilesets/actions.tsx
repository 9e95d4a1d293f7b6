import { FileInput, FileOutput, ImagePlus, Images, Link, PencilRuler, Trash2 } from 'lucide-react'
import { basename, dirname } from 'pathe'
import { useState, type JSX } from 'react'
import { Cancelled, InputError } from '#shared/base/problems'
import { createCollection } from '#shared/map/create'
import * as edits from '#shared/map/edits/tilesets'
import { geometryOf } from '#shared/map/gridGeometry'
import type { MapTileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { Action } from '../../actions/action'
import { call } from '../../bridge/call'
import { folderNear, refuseIfOpen } from '../../documents/save'
import { tabsOfKind, useTabs } from '../../documents/tabs'
import { attempt } from '../../notices/notices'
import {
  chooseFile,
  chooseImages,
  importTileset,
  isTilesetSource,
  readTileset,
  type ChosenTileset,
} from '../../tilesetPanes/source/choose'
import { CutEditor, hasTiles } from '../../tilesetPanes/source/CutEditor'
import { currentUse, showTileset, tilesetView } from '../../tilesetPanes/view'
import { Dialog, showDialog } from '../../ui/Dialog'
import { stampKeys } from '../stamps'
import { currentStamp, mapView, type MapTab } from '../view'

function add(tab: MapTab, { tileset, sharedFile: file }: ChosenTileset): void {
  tab.edit((map) => edits.addTileset(map, tileset, file === undefined ? undefined : { file }))
  const use = tab.content.tilesets.findLast(({ shared }) => shared?.file === file)
  if (!use) return
  showTileset(tab, use.id)
  mapView(tab).setState({ stamp: undefined })
}

export async function addFile(tab: MapTab, file: string): Promise<void> {
  const read = await readTileset(file, geometryOf(tab.content).cellSize)
  if (!read.isGuess) return add(tab, read)
  showDialog((close) => (
    <AddTilesetDialog guess={read} add={(chosen) => void attempt(() => add(tab, chosen))} close={close} />
  ))
}

export const addFromImage: Action<MapTab> = {
  label: 'tileset.addFromImage',
  icon: ImagePlus,
  menu: 'tileset',
  run: async (tab) => addFile(tab, await chooseFile('images', folderNear(tab.document))),
}

export const ADD_TILESET_ACTIONS: Action<MapTab>[] = [
  addFromImage,
  {
    label: 'tileset.addCollection',
    icon: Images,
    menu: 'tileset',
    async run(tab) {
      const images = await chooseImages(folderNear(tab.document))
      add(tab, { tileset: createCollection(basename(dirname(images[0]?.file ?? '')), images) })
    },
  },
  {
    label: 'tileset.addFromFile',
    icon: FileInput,
    menu: 'tileset',
    run: async (tab) => addFile(tab, await chooseFile('sources', folderNear(tab.document))),
  },
]

function activeMap(): MapTab | undefined {
  const { active } = useTabs.getState()
  return tabsOfKind(active ? [active] : [], 'map')[0]
}

export const addFileToMap: Action<string> = {
  label: 'tileset.addToMap',
  icon: ImagePlus,
  enabled: (file) => isTilesetSource(file) && activeMap() !== undefined,
  async run(file) {
    const tab = activeMap()
    if (tab) await addFile(tab, file)
  },
}

/** An action on the tileset that the palette shows. */
function onTileset(
  parts: Omit<Action<MapTab>, 'enabled' | 'run'>,
  suits: (use: MapTileset, tab: MapTab) => boolean,
  run: (tab: MapTab, use: MapTileset) => unknown,
): Action<MapTab> {
  return {
    menu: 'tileset',
    ...parts,
    enabled: (tab) => [currentUse(tab)].some((use) => use && suits(use, tab)),
    run(tab) {
      const use = currentUse(tab)
      return use && run(tab, use)
    },
  }
}

const isPresent = ({ shared }: MapTileset): boolean => !shared?.isMissing

export const openTilesetEditor = onTileset(
  { label: 'tileset.edit', icon: PencilRuler, keys: ['Mod+T'], separated: true },
  isPresent,
  (tab, use) => tilesetView(tab).setState({ isOpen: true, keys: stampKeys(currentStamp(tab), use) }),
)

export const shareTileset = onTileset(
  { label: 'tileset.share', icon: FileOutput },
  ({ shared }) => !shared,
  async (tab, { id, tileset }) => {
    const file = await call('chooseSaveFile', { name: tileset.name, kind: 'tileset', near: folderNear(tab.document) })
    if (file === null) throw new Cancelled()
    refuseIfOpen(file)
    refuseIfUsed(tab, id, file)
    tab.edit((map) => edits.shareTileset(map, id, file))
  },
)

export const embedTileset = onTileset(
  { label: 'tileset.embed', icon: FileInput },
  (use) => use.shared !== undefined && isPresent(use),
  (tab, { id }) => tab.edit((map) => edits.embedTileset(map, id)),
)

export const relinkTileset = onTileset(
  { label: 'tileset.relinkTileset', icon: Link },
  () => true,
  async (tab, { id, shared }) => {
    const file = await chooseFile('sources', shared ? dirname(shared.file) : folderNear(tab.document))
    const { tileset, sharedFile } = await importTileset(file)
    refuseIfUsed(tab, id, file)
    tab.edit((map) => edits.replaceTileset(map, id, tileset, sharedFile))
  },
)

function moving(label: Action['label'], step: 1 | -1): Action<MapTab> {
  const indexAfter = (use: MapTileset, tab: MapTab): number => tab.content.tilesets.indexOf(use) + step
  return onTileset(
    { label, separated: step < 0 },
    (use, tab) => indexAfter(use, tab) in tab.content.tilesets,
    (tab, use) => {
      showTileset(tab, use.id)
      tab.edit((map) => edits.moveTileset(map, use.id, indexAfter(use, tab)))
    },
  )
}

export const CURRENT_TILESET_ACTIONS: Action<MapTab>[] = [
  shareTileset,
  embedTileset,
  relinkTileset,
  moving('tileset.moveEarlier', -1),
  moving('tileset.moveLater', 1),
  onTileset(
    { label: 'tileset.remove', icon: Trash2, separated: true },
    () => true,
    (tab, { id }) => tab.edit((map) => edits.removeTileset(map, id)),
  ),
]

// Two entries for one file would each save over the other.
function refuseIfUsed(tab: MapTab, id: string, file: string): void {
  const isUsed = tab.content.tilesets.some((use) => use.id !== id && use.shared?.file === file)
  if (isUsed) throw new InputError(file, 'tileset.alreadyUsed')
}

interface AddTilesetProps {
  guess: ChosenTileset
  add: (chosen: ChosenTileset) => void
  close: () => void
}

export function AddTilesetDialog({ guess, add, close }: AddTilesetProps): JSX.Element {
  const [chosen, setChosen] = useState(guess)

  const accept = { label: t('tileset.addTileset'), disabled: !hasTiles(chosen.tileset), run: () => add(chosen) }
  return (
    <Dialog title={t('tileset.addNamed', { name: guess.tileset.name })} onClose={close} accept={accept} wide>
      <CutEditor chosen={chosen} onChange={setChosen} />
    </Dialog>
  )
}
