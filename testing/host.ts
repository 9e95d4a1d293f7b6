import { createNodeHost } from '../electron/io/nodeHost'

/** The real disk and codecs. */
export const host = createNodeHost()
