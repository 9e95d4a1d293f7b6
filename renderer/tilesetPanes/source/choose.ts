import { dirname } from 'pathe'
import { hasExtension, IMAGE_EXTENSIONS } from '#shared/base/extensions'
import type { Size } from '#shared/base/geometry'
import { compareNaturally, stemOf } from '#shared/base/names'
import { Cancelled, InputError } from '#shared/base/problems'
import { createTileset } from '#shared/map/create'
import { replaceImage } from '#shared/map/edits/tiles'
import { guessTileGrids, tileGridOf } from '#shared/map/guessTileGrid'
import type { SizedImage, TileGrid, Tileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { documentKindOf } from '#shared/project/documents'
import { importedFileOf } from '#shared/convert/tiled/sharing/joinEarlier'
import { withResolvedValues } from '#shared/project/instances'
import type { SheetSource } from '#shared/sprite/model'
import { call, runJob } from '../../bridge/call'
import { earlierDocuments } from '../../documents/newImports'
import { readPicture } from '../../canvas/images'
import { relinkEverywhere } from '../../documents/relink'
import { report } from '../../notices/notices'
import { editTileset, type TilesetTab } from '../view'

/** A tileset on its way into a map. */
export interface ChosenTileset {
  tileset: Tileset
  /** The document that it is shared through. */
  sharedFile?: string
  /** It was cut by a guess, which the user should see first. */
  isGuess?: boolean
  /** The cuts to pick from, when the guess is unsure. */
  readings?: TileGrid[]
}

/** Throws `Cancelled` when the user picks nothing, as do the others here. */
export async function chooseFile(only: 'images' | 'sources', near: string | undefined): Promise<string> {
  const [file] = await call('chooseFiles', { only, several: false, near })
  if (file === undefined) throw new Cancelled()
  return file
}

export async function chooseImage(near: string | undefined): Promise<SizedImage> {
  return measureImage(await chooseFile('images', near))
}

export async function chooseImages(near: string | undefined): Promise<SizedImage[]> {
  const files = await call('chooseFiles', { only: 'images', several: true, near })
  if (files.length === 0) throw new Cancelled()
  return Promise.all(files.sort(compareNaturally).map(measureImage))
}

export function isTilesetSource(file: string): boolean {
  return hasExtension(file, [...IMAGE_EXTENSIONS, 'tsx', 'tsj']) || documentKindOf(file) === 'tileset'
}

/** From an image, one of our tileset documents, or Tiled's. `mapCell` is the likeliest size for its tiles. */
export async function readTileset(file: string, mapCell?: Size): Promise<ChosenTileset> {
  return hasExtension(file, IMAGE_EXTENSIONS) ? cutImage(file, mapCell) : importTileset(file)
}

export async function importTileset(file: string): Promise<ChosenTileset> {
  const { documents, problems } = await runJob(t('app.opening', { name: stemOf(file) }), 'importFile', { file })
  const [document] = documents
  if (document?.content.kind !== 'tileset') throw new InputError(file, 'tileset.notATileset')
  report(problems)
  if (document.file !== null) return { tileset: document.content, sharedFile: document.file }
  const earlier = (await earlierDocuments(file)).find(({ content }) => importedFileOf(content) === file)
  if (earlier?.content.kind === 'tileset') return { tileset: earlier.content, sharedFile: earlier.file }
  // It is embedded, and its project's types do not come with it.
  const types = documents.map(({ content }) => content).find((content) => content.kind === 'types')
  return {
    tileset: { ...withResolvedValues(document.content, () => types), typesFile: undefined, importedFrom: undefined },
  }
}

/** Starts from the grid and the key that a sprite has for the image, which the user may have corrected. */
export async function cutSheet({ path, grid, colorKey }: SheetSource): Promise<ChosenTileset> {
  const image = { ...(await measureImage(path)), colorKey }
  const isTiled = grid && grid.width === grid.height && grid.width < Math.max(image.width, image.height)
  const own = isTiled && tileGridOf(grid, image)
  return own ? { tileset: createTileset(image, own), isGuess: true } : cutImage(path)
}

async function cutImage(file: string, mapCell?: Size): Promise<ChosenTileset> {
  const image = await measureImage(file)
  const slicings = await runJob(t('app.opening', { name: stemOf(file) }), 'guessSlicings', { file, tiles: true })
  const [best, ...others] = guessTileGrids(slicings, image, mapCell)
  const tileset = createTileset({ ...image, colorKey: slicings[0]?.colorKey }, best)
  return { tileset, isGuess: true, readings: others.length > 0 ? [best, ...others] : undefined }
}

async function measureImage(file: string): Promise<SizedImage> {
  const { width, height } = await readPicture({ file })
  return { file, width, height }
}

/** Asks for the image to use in place of one of the current tileset's. */
export async function relinkImage(tab: TilesetTab, file: string): Promise<void> {
  const image = await chooseImage(dirname(file))
  if (await relinkEverywhere(tab, { from: file, to: image.file })) return
  editTileset(tab, (tileset) => replaceImage(tileset, file, image))
}
