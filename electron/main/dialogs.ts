import { app, dialog, type BrowserWindow } from 'electron'
import { basename, dirname, join } from 'pathe'
import { IMAGE_EXTENSIONS, SOUND_EXTENSIONS, PICKED_EXTENSIONS } from '#shared/base/extensions'
import { stemOf } from '#shared/base/names'
import { InputError } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { documentFileName, documentKindOf } from '#shared/project/documents'
import type { ConfirmFolder } from '../io/allowedFolders'
import { kindOf } from '../io/listFiles'
import { toNative } from '../io/nativePaths'
import { freeFileIn } from '../io/unpack/placeDocument'
import type { Access } from './access'
import type { Handlers } from './gateway'

type DialogHandlers = Pick<Handlers, 'chooseFiles' | 'chooseFolder' | 'chooseSaveFile'>

const ANY_FILE = { name: '*', extensions: ['*'] }

/** The system's file pickers. What the user picks there becomes open to the page. */
export function dialogHandlers(window: BrowserWindow, access: Access): DialogHandlers {
  const startIn = (near: string | undefined): string => near ?? app.getPath('documents')

  return {
    async chooseFiles({ only, several, near }) {
      const extensions = only === 'images' ? IMAGE_EXTENSIONS : only === 'sounds' ? SOUND_EXTENSIONS : PICKED_EXTENSIONS
      const { filePaths } = await dialog.showOpenDialog(window, {
        defaultPath: toNative(startIn(near)),
        properties: several ? ['openFile', 'multiSelections'] : ['openFile'],
        filters: only === 'any' ? [] : [{ name: 'Framefall', extensions }, ANY_FILE],
      })
      return filePaths.map((path) => access.choose(path))
    },

    async chooseFolder({ near }) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        defaultPath: toNative(startIn(near)),
        properties: ['openDirectory', 'createDirectory'],
      })
      return filePaths[0] === undefined ? null : access.choose(filePaths[0])
    },

    async chooseSaveFile({ name, kind, near }) {
      const defaultPath = toNative(freeFileIn(startIn(near), name, kind))
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        defaultPath,
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      })
      if (canceled) return null
      if (documentKindOf(filePath) === kind) return access.choose(filePath)
      const completed = join(dirname(filePath), documentFileName(stemOf(filePath), kind))
      // The dialog asked about replacing the name that was typed, not this one.
      if (await kindOf(completed)) throw new InputError(completed, 'app.alreadyExists')
      return access.choose(completed)
    },
  }
}

/** Asked by the system's own dialog, so that nothing in the page can answer it. */
export function folderQuestion(window: BrowserWindow): ConfirmFolder {
  return async ({ namedBy, workspace, folder }) => {
    const { response } = await dialog.showMessageBox(window, {
      type: 'question',
      title: 'Framefall',
      message: t('trust.question', { name: basename(namedBy) }),
      detail: t('trust.questionDetail', { folder: toNative(folder), workspace: toNative(workspace) }),
      buttons: [t('trust.refuse'), t('trust.allow')],
      defaultId: 0,
      cancelId: 0,
      noLink: true,
    })
    return response === 1
  }
}
