import { FileInput, FileOutput, ImagePlus, Images, Link, PencilRuler, Trash2 } from 'lucide-react'
import { basename, dirname } from 'pathe'
import { useState, type JSX } from 'react'
import { Cancelled, InputError } from '#shared/base/problems'
import { createCollection } from '#shared/map/create'
import * as edits from '#shared/map/edits/tilesets'
import { geometryOf } from '#shared/map/gridGeometry'
import type { MapTileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { actionOn, type Action } from '../../actions/action'
import { call } from '../../bridge/call'
import { relinkEverywhere } from '../../documents/relink'
import { folderNear, refuseIfOpen } from '../../documents/save'
import { tabsOfKind, useTabs } from '../../documents/tabs'
import { attempt } from '../../notices/notices'
import { tilesetSubject } from '../../tilesetPanes/places'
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
import { findingUses } from '../../uses/actions'
import { stampKeys } from '../stamps'
import { currentStamp, mapView, type MapProps, type MapTab } from '../view'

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
  showDialog((close) => <AddTilesetDialog tab={tab} guess={read} close={close} />)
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

/** The tileset that the palette shows, unless its file is missing. */
export function presentUse(tab: MapTab): MapTileset | undefined {
  const use = currentUse(tab)
  return use?.shared?.isMissing ? undefined : use
}

const isShared = (tab: MapTab): boolean => currentUse(tab)?.shared !== undefined

export const openTilesetEditor = actionOn(
  presentUse,
  { label: 'tileset.edit', icon: PencilRuler, menu: 'tileset', keys: ['Mod+T'], separated: true },
  (tab, use) => tilesetView(tab).setState({ isOpen: true, keys: stampKeys(currentStamp(tab), use) }),
)

export const shareTileset = actionOn(
  presentUse,
  { label: 'tileset.share', icon: FileOutput, menu: 'tileset', enabled: (tab) => !isShared(tab) },
  async (tab, { id, tileset }) => {
    const file = await call('chooseSaveFile', { name: tileset.name, kind: 'tileset', near: folderNear(tab.document) })
    if (file === null) throw new Cancelled()
    refuseIfOpen(file)
    refuseIfUsed(tab, id, file)
    tab.edit((map) => edits.shareTileset(map, id, file))
  },
)

export const embedTileset = actionOn(
  presentUse,
  { label: 'tileset.embed', icon: FileInput, menu: 'tileset', enabled: isShared },
  (tab, { id }) => tab.edit((map) => edits.embedTileset(map, id)),
)

export async function relinkTileset(tab: MapTab, { id, shared }: MapTileset): Promise<void> {
  const file = await chooseFile('sources', shared ? dirname(shared.file) : folderNear(tab.document))
  const { tileset, sharedFile } = await importTileset(file)
  refuseIfUsed(tab, id, file)
  if (shared && sharedFile && (await relinkEverywhere(tab, { from: shared.file, to: sharedFile }))) return
  tab.edit((map) => edits.replaceTileset(map, id, tileset, sharedFile))
}

function moving(label: Action['label'], step: 1 | -1): Action<MapTab> {
  const indexAfter = (tab: MapTab): number => tab.content.tilesets.findIndex((use) => use === currentUse(tab)) + step
  const enabled = (tab: MapTab): boolean => indexAfter(tab) in tab.content.tilesets
  return actionOn(currentUse, { label, menu: 'tileset', separated: step < 0, enabled }, (tab: MapTab, { id }) => {
    showTileset(tab, id)
    tab.edit((map) => edits.moveTileset(map, id, indexAfter(tab)))
  })
}

export const CURRENT_TILESET_ACTIONS: Action<MapTab>[] = [
  shareTileset,
  embedTileset,
  actionOn(currentUse, { label: 'tileset.relinkTileset', icon: Link, menu: 'tileset' }, relinkTileset),
  findingUses(tilesetSubject, { label: 'uses.findTileset', menu: 'tileset' }),
  moving('tileset.moveEarlier', -1),
  moving('tileset.moveLater', 1),
  actionOn(
    currentUse,
    {
      label: 'tileset.remove',
      icon: Trash2,
      menu: 'tileset',
      separated: true,
      keys: ['Delete', 'Backspace'],
      panels: ['tilesets'],
    },
    (tab: MapTab, { id }) => tab.edit((map) => edits.removeTileset(map, id)),
  ),
]

// Two entries for one file would each save over the other.
function refuseIfUsed(tab: MapTab, id: string, file: string): void {
  const isUsed = tab.content.tilesets.some((use) => use.id !== id && use.shared?.file === file)
  if (isUsed) throw new InputError(file, 'tileset.alreadyUsed')
}

function AddTilesetDialog({ tab, guess, close }: MapProps & { guess: ChosenTileset; close: () => void }): JSX.Element {
  const [chosen, setChosen] = useState(guess)
  const run = (): void => void attempt(() => add(tab, chosen))
  const accept = { label: t('tileset.addTileset'), disabled: !hasTiles(chosen.tileset), run }
  return (
    <Dialog title={t('tileset.addNamed', { name: guess.tileset.name })} onClose={close} accept={accept} wide>
      <CutEditor chosen={chosen} onChange={setChosen} />
    </Dialog>
  )
}
