import { isAbsolute, normalize } from 'pathe'
import { z } from 'zod'
import { collisionAnswers } from '../base/collisionAnswers'
import type { Problem } from '../base/problems'
import type { ListedLayer } from '../codecs/aseprite/layers'
import type { Imported } from '../convert/format'
import { exportTarget } from '../document/exportTarget'
import { colorKey, layerChoice } from '../document/fields'
import type { GuessedSlicing } from '../imaging/slicing/slicing'
import { LANGUAGES } from '../messages/translate'
import type { ExportPreview, ExportRun } from '../pipeline/export/results'
import type { GameMap } from '../map/model'
import type { Thumbnail } from '../pipeline/thumbnails/thumbnail'
import { DOCUMENT_KINDS, type Content, type NamedDocument, type SavedDocument } from '../project/documents'
import type { FileMove } from '../project/moves'
import { journalEntry, type RecoveredWork } from '../project/recovery/journal'
import { keptReview, session, tabId, type KeptReview, type Session } from '../project/recovery/session'
import { settingsChange, type WorkspaceConfig } from '../project/workspace/config'
import type { Outcome } from './outcome'

const path = z
  .string()
  .refine((value) => isAbsolute(value))
  .overwrite((value) => normalize(value))
const nothing = z.undefined()
const move = z.object({ from: path, to: path })

// Contents come from our own edits and can be huge, so the main process checks only the paths that they lead to.
const content = z.custom<Content>((value) => z.object({ kind: z.enum(DOCUMENT_KINDS) }).safeParse(value).success)
const document = z.object({ name: z.string(), file: path.nullable(), content }) satisfies z.ZodType<NamedDocument>

/** `origin` is what an untitled document was imported from, `others` are the other open documents, and `opened` is the open folder. */
const exporting = z.object({ document, origin: path.optional(), others: z.array(document), opened: path.optional() })

const targets = z.array(exportTarget.extend({ folder: path }))

/** Everything that the window may ask of the main process, with the shape of its argument. */
export const REQUESTS = {
  start: nothing,
  close: nothing,
  setLanguage: z.enum(LANGUAGES),
  editText: z.enum(['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll']),
  chooseFiles: z.object({
    only: z.enum(['images', 'sounds', 'sources', 'any']),
    several: z.boolean(),
    near: path.optional(),
  }),
  chooseFolder: z.object({ near: path.optional() }),
  chooseSaveFile: z.object({ name: z.string(), kind: z.enum(DOCUMENT_KINDS), near: path.optional() }),
  copySample: nothing,
  identify: z.object({ path }),
  reveal: z.object({ path }),
  /** Only the difference, since tens of thousands may be watched. */
  watch: z.object({ added: z.array(path), removed: z.array(path) }),
  fingerprint: z.object({ file: path }),
  save: z.object({ file: path, text: z.string() }),
  /** All or none, and none unless each is still as it was read, or still absent. It gives their new fingerprints. */
  saveTogether: z.object({
    files: z.array(z.object({ file: path, fingerprint: z.string().nullable(), text: z.string() })),
    /** What the recovery journals hold of this edit stands or falls with the files. */
    jointEdit: tabId.optional(),
  }),

  lastSession: nothing,
  keepSession: session,
  keepReview: keptReview.nullable(),
  keepWork: journalEntry,
  forgetWork: z.object({ id: tabId }),

  openWorkspace: z.object({ folder: path }),
  listFiles: z.object({ folder: path }),
  readWorkspace: z.object({ folder: path, known: z.array(z.object({ file: path, revision: z.string() })) }),
  listChanges: z.object({ folder: path, changed: z.array(path) }),
  roomPicture: z.object({
    file: path,
    map: z.custom<GameMap>((value) => content.safeParse(value).data?.kind === 'map'),
    scale: z.number().positive().max(1),
  }),
  thumbnail: z.object({ file: path, side: z.int().min(1).max(1024), unsaved: content.optional() }),
  readSound: z.object({ file: path }),
  placeDocument: z.object({
    name: z.string(),
    kind: z.enum(DOCUMENT_KINDS),
    art: path,
    workspace: path.optional(),
    /** Files that are not on the disk yet. */
    taken: z.array(path),
  }),
  sharedDocumentsBeside: z.object({ file: path }),
  planProjectImport: z.object({ file: path, workspace: path.optional() }),
  importProject: z.object({ file: path, workspace: path.optional(), keptCollision: collisionAnswers.optional() }),
  saveCollisionAnswers: z.object({ folder: path, answers: collisionAnswers }),
  readSettings: z.object({ path }),
  /** In the framefall.json that applies to `path`, or else in a new one in the opened `folder`. */
  changeSettings: z.object({ path, folder: path, change: settingsChange }),
  unpackWorkspace: z.object({ folder: path }),
  unpackForDocument: z.object({ file: path }),
  unpackArchive: z.object({
    zip: path,
    workspace: path.optional(),
    update: z.boolean(),
    encoding: z.string().optional(),
  }),
  listArchive: z.object({ folder: path, zip: path, into: path, encoding: z.string().optional() }),
  setArchiveEncoding: z.object({ folder: path, zip: path, encoding: z.string() }),
  ignoreInGit: z.object({ folder: path, into: path }),
  findMergeDriver: z.object({ folder: path }),
  installMergeDriver: z.object({ folder: path }),

  moveFiles: z.object({ folder: path, moves: z.array(move) }),
  repairLinks: z.object({ folder: path, moves: z.array(move) }),
  duplicateFile: z.object({ folder: path, path, into: path }),
  trashFile: z.object({ folder: path, path }),
  makeFolder: z.object({ folder: path, path }),
  findWorkspace: z.object({ folder: path }),
  /** `open` have links that are not saved, and `fingerprints` are those of the open documents' own files. */
  findMoved: z.object({
    folder: path,
    open: z.array(document),
    fingerprints: z.array(z.object({ file: path, fingerprint: z.string() })),
  }),
  findMovedAlike: z.object({ given: move, paths: z.array(path) }),

  importFile: z.object({ file: path, keptCollision: collisionAnswers.optional() }),
  listLayers: z.object({ file: path, layers: layerChoice.optional() }),
  importLayers: z.object({
    file: path,
    layers: layerChoice.optional(),
    splitsLayers: z.boolean(),
    colorKey: colorKey.optional(),
  }),
  importFrameFolder: z.object({ folder: path }),
  importFileList: z.object({ files: z.array(path) }),
  guessSlicings: z.object({ file: path, colorKey: colorKey.optional(), tiles: z.boolean().optional() }),
  /** With `onlyToSign`, the art is not imported again while the sprite's own pictures are as it knew them. */
  refresh: z.object({ document, original: content.optional(), onlyToSign: z.boolean().optional() }),

  chooseExportFolder: z.object({ near: path.optional() }),
  export: exporting.extend({ targets, replace: z.boolean().optional() }),
  saveTargets: z.object({ folder: path, targets }),
  exportAll: z.object({ folder: path, unsaved: z.array(document), replace: z.boolean().optional() }),
  exportWatched: z.object({ folder: path }),
  awaitOutdatedExport: nothing,
  stopWatchedExport: nothing,
  previewExport: exporting.extend({ target: exportTarget.extend({ folder: path.optional() }) }),
  releasePreview: z.object({ id: z.string() }),
}

export type RequestName = keyof typeof REQUESTS
export type Argument<Name extends RequestName> = z.output<(typeof REQUESTS)[Name]>
export type PathKind = 'workspace' | 'settings' | 'folder' | 'zip' | 'project' | 'file'

/** Where the documents of an LDtk project, or of Tiled's project or world, go. */
export interface ProjectImportPlan {
  project: string
  /** The level whose own file was opened. */
  level?: string
  /** It does not exist yet. */
  folder: string
  /** The folder of its latest import, if there has been one. */
  earlier?: string
  /** The open one, if the folder is in it. */
  workspace?: string
}

/** Absolute paths, each in one list. */
export interface UnpackReport {
  written: string[]
  /** There already, and the same as in the archive. */
  present: string[]
  /** No longer in the archive, and moved to the state folder. */
  removed: string[]
  /** Not as the archive has it, and left as it is. */
  differs: string[]
  /** A warning for each that differs. All but `unpack.kept`, a plain edit, say that it may be old art. */
  kept: Problem[]
  unsure: UnsureNames[]
  errors: Problem[]
}

/** An archive whose names' code page is a guess that may well be wrong. */
export interface UnsureNames {
  zip: string
  /** The first was used. */
  readings: [NameReading, ...NameReading[]]
  /** Whether files were written under those names just now. */
  isNew: boolean
}

export interface NameReading {
  /** As iconv calls it. */
  encoding: string
  /** BCP 47 tags of those that it is mostly used for. */
  languages: string[]
  /** The first few that are not ASCII. */
  names: string[]
}

export interface MoveReport {
  /** As they were made, and spelt as on the disk. */
  moves: FileMove[]
  /** The documents and settings that were rewritten, at their new places. */
  repaired: string[]
  problems: Problem[]
}

/** What was moved outside Framefall. */
export interface FoundMoves {
  moves: FileMove[]
  /** The saved documents and settings that do not know of them yet, with the moves that each needs. */
  outdated: { file: string; moves: FileMove[] }[]
}

export interface Replies extends Record<RequestName, unknown> {
  start: { paths: string[]; recentFolders: string[]; isCautious: boolean }
  lastSession: { session: Session; work: RecoveredWork[]; review?: KeptReview; problems: Problem[] }
  saveTogether: string[]
  keepWork: { isOvergrown: boolean }
  chooseFiles: string[]
  chooseFolder: string | null
  chooseSaveFile: string | null
  copySample: string
  identify: PathKind
  fingerprint: string | null
  /** The fingerprint of what was written. */
  save: string
  listFiles: string[]
  /** One whose revision is `known` comes without its content. */
  readWorkspace: {
    documents: (Omit<SavedDocument, 'content'> & { revision: string; content?: Content })[]
    problems: Problem[]
  }
  listChanges: [folder: string, entries: string[]][]
  thumbnail: Thumbnail | null
  /** A PNG. */
  roomPicture: Uint8Array
  readSound: Uint8Array
  placeDocument: string
  sharedDocumentsBeside: string[]
  planProjectImport: ProjectImportPlan
  importProject: { folder: string; problems: Problem[] }
  saveCollisionAnswers: void
  readSettings: WorkspaceConfig
  unpackWorkspace: UnpackReport
  /** Null when its workspace lists no archives. */
  unpackForDocument: UnpackReport | null
  unpackArchive: UnpackReport & { into: string; named: string; folder: string }
  /** Null outside a git repository. */
  findMergeDriver: DriverState | null
  /** The repository's folder. */
  installMergeDriver: string
  moveFiles: MoveReport
  repairLinks: MoveReport
  duplicateFile: string
  /** Where it is now, which may be where it was. Null when it cannot be found. */
  findWorkspace: string | null
  findMoved: FoundMoves
  /** None when the given file is not missing. */
  findMovedAlike: FileMove[]
  importFile: Imported
  listLayers: ListedLayer[]
  importLayers: Imported
  importFrameFolder: Imported
  importFileList: Imported
  guessSlicings: GuessedSlicing[]
  /** Null when nothing changed. */
  refresh: { content: Content | null; problems: Problem[] }
  chooseExportFolder: string | null
  export: ExportRun
  exportAll: ExportRun
  exportWatched: ExportRun
  /** False once the watch has been stopped. */
  awaitOutdatedExport: boolean
  previewExport: ExportPreview
}

/** How far a git repository is set up to merge with Framefall. */
export interface DriverState {
  repository: string
  hasAttributes: boolean
  canRun: boolean
}

export type EditCommand = Argument<'editText'>

export type MainEvent =
  | { type: 'progress'; callId: number; done: number; total: number }
  | { type: 'filesChanged'; paths: string[] }
  /** One that this workspace lists, or the list itself. */
  | { type: 'archivesChanged'; folder: string }
  | { type: 'open'; paths: string[] }
  | { type: 'closeRequested' }
  /** `wasPressed` says that it was chosen by its key, which the page has had already. */
  | { type: 'editMenu'; command: EditCommand; key: string; shift: boolean; wasPressed: boolean }

/** What the preload gives the page, as `window.framefall`. */
export interface Bridge {
  call<Name extends RequestName>(callId: number, name: Name, argument: Argument<Name>): Promise<Outcome<Replies[Name]>>
  cancel(callId: number): void
  listen(listener: (event: MainEvent) => void): void
  /** Takes the DOM's `File`s, which only a real drop can give a path, and opens those paths to the page. */
  admitDropped(files: unknown[]): Promise<string[]>
}
