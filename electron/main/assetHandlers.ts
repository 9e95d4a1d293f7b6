import { once } from 'es-toolkit'
import { basename, dirname, join } from 'pathe'
import { hasExtension, SOUND_EXTENSIONS } from '#shared/base/extensions'
import { InputError } from '#shared/base/problems'
import { listChanges } from '../io/listFiles'
import { readInput } from '../io/readInput'
import { realPathOf } from '../io/realPath'
import { sharedDocumentsIn } from '../io/earlierImports'
import { placeDocument } from '../io/unpack/placeDocument'
import { JobRunner } from '../jobs/JobRunner'
import type { Access } from './access'
import type { Handlers } from './gateway'

type AssetChannel =
  'listChanges' | 'thumbnail' | 'roomPicture' | 'readSound' | 'placeDocument' | 'sharedDocumentsBeside'

export function assetHandlers(access: Access): Pick<Handlers, AssetChannel> {
  // A thread of their own, so that opening a file never waits for a screenful of them.
  const thumbnails = once(() => new JobRunner())

  return {
    listChanges: ({ folder, changed }) => listChanges(access.opened(folder), changed),

    thumbnail(order) {
      const { file, unsaved } = order
      const rooms = unsaved?.kind === 'world' ? unsaved.rooms.flatMap(({ map }) => map ?? []) : []
      access.readable(file)
      for (const content of unsaved ? [unsaved, ...rooms] : []) access.requireReadableLinks(content)
      return thumbnails().run('thumbnail', order)
    },

    roomPicture(order) {
      access.requireReadableLinks(order.map)
      return thumbnails().run('roomPicture', order)
    },

    readSound({ file }) {
      // The page gets its bytes, so it must not be a link to some other kind of file.
      const isSound = hasExtension(realPathOf(access.readable(file)), SOUND_EXTENSIONS)
      if (!isSound) throw new InputError(file, 'browser.badSound')
      return readInput(file)
    },

    // The documents that an earlier import put there. Symbolic links are left out: one may have come with the file.
    sharedDocumentsBeside({ file }) {
      const folder = dirname(access.readable(file))
      const files = sharedDocumentsIn(folder).filter(
        (each) => realPathOf(each) === join(realPathOf(folder), basename(each)),
      )
      // The source of a tab from an earlier session is only linked.
      access.link(files, file)
      return access.canWrite(file) ? files.map((each) => access.choose(each)) : files
    },

    placeDocument({ art, workspace, ...document }) {
      const near = { art: access.readable(art), workspace: workspace && access.writable(workspace) }
      return access.choose(placeDocument({ ...document, ...near }))
    },
  }
}
