import { Cancelled, InputError, type Progress } from '#shared/base/problems'
import type { Imported } from '#shared/convert/format'
import { exportBeside, linkedPaths, spritesShippedWith } from '#shared/project/documents'
import type { ConfirmFolder } from '../io/allowedFolders'
import { fingerprintOf } from '../io/fingerprint'
import { commitOf } from '../io/recovery/RecoveryStore'
import { fingerprintAfter, rewriteTogether } from '../io/rewrites'
import { writeTogether } from '../io/writeAtomically'
import type { JobRunner } from '../jobs/JobRunner'
import type { Access } from './access'
import type { Handlers } from './gateway'
import { recoveryFolder } from './userData'

type DocumentChannel =
  | 'importFile'
  | 'listLayers'
  | 'importLayers'
  | 'importFrameFolder'
  | 'importFileList'
  | 'guessSlicings'
  | 'refresh'
  | 'fingerprint'
  | 'save'
  | 'saveTogether'
  | 'readWorkspace'

export function documentHandlers(
  access: Access,
  jobs: JobRunner,
  confirm: ConfirmFolder,
): Pick<Handlers, DocumentChannel> {
  function admit(imported: Imported): Imported {
    for (const { file, content } of imported.documents) {
      access.link(linkedPaths(content), file)
      if (file === null) access.link(spritesShippedWith(content).map(exportBeside))
    }
    return imported
  }

  return {
    importFile: async ({ file, ...options }, control) =>
      admit(await jobs.run('importFile', { file: access.readable(file), ...options }, control)),

    importFrameFolder: async ({ folder }, control) =>
      admit(await jobs.run('importFrameFolder', { folder: access.readable(folder) }, control)),

    importFileList: async ({ files }, control) =>
      admit(await jobs.run('importFileList', { files: files.map((file) => access.readable(file)) }, control)),

    listLayers: ({ file, layers }, control) => jobs.run('listLayers', { file: access.readable(file), layers }, control),

    importLayers: async ({ file, ...options }, control) =>
      admit(await jobs.run('importLayers', { file: access.readable(file), ...options }, control)),

    guessSlicings: ({ file, colorKey, tiles }, control) =>
      jobs.run('guessSlicings', { file: access.readable(file), colorKey, tiles }, control),

    async refresh({ document, original, onlyToSign }, control) {
      access.requireReadableLinks(document.content)
      if (original) access.requireReadableLinks(original)
      const refreshed = await jobs.run('refresh', { document, original, onlyToSign }, control)
      if (refreshed.content) access.link(linkedPaths(refreshed.content), document.file)
      return refreshed
    },

    readWorkspace: ({ folder, known }, control) =>
      jobs.run('readWorkspace', { folder: access.opened(folder), known }, control),

    fingerprint: ({ file }) => fingerprintOf(access.document(file)),

    async save({ file, text }, { signal }) {
      await writeTogether([{ path: await access.savable(file, confirm), content: text }], stoppedBy(signal))
      return fingerprintAfter({ text })
    },

    async saveTogether({ files, jointEdit }, { signal }) {
      for (const { file } of files) await access.savable(file, confirm)
      for (const { file, fingerprint } of files) {
        if ((await fingerprintOf(file)) !== fingerprint) throw new InputError(file, 'uses.changedMeanwhile')
      }
      const commit = jointEdit === undefined ? [] : [commitOf(jointEdit, recoveryFolder())]
      await rewriteTogether([...files, ...commit], recoveryFolder(), stoppedBy(signal))
      return files.map(fingerprintAfter)
    },
  }
}

function stoppedBy(signal: AbortSignal): Progress {
  return () => {
    if (signal.aborted) throw new Cancelled()
  }
}
