import { dirname, join } from 'pathe'
import { hasExtension, SOURCE_EXTENSIONS } from '#shared/base/extensions'
import { holdsEverything, isWithin, isWithinAny } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import type { MessageKey } from '#shared/messages/translate'
import { descriptorOf, documentKindOf, linkedPaths, type Content } from '#shared/project/documents'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import { requireAllowed, type ConfirmFolder } from '../io/allowedFolders'
import { fromNative } from '../io/nativePaths'
import { realPathOf } from '../io/realPath'
import { workspaceOf } from '../io/workspace'

/**
 * The paths that the page may reach: what the user opened or chose, and what those documents link to. A document can
 * link to anything, so such a path is only ever handed to the importers and decoders, which give back art or an error.
 */
export class Access {
  readonly #chosen = new Set<string>()
  /** With symbolic links resolved at the time of choosing. A link below one of them may lead anywhere else. */
  readonly #chosenRealPaths = new Set<string>()
  /** With the saved document that names each, if one does. */
  readonly #linked = new Map<string, string | undefined>()

  /** Returns the path in the form that the page works with. */
  choose(nativePath: string): string {
    const path = fromNative(nativePath)
    this.#chosen.add(path)
    this.#chosenRealPaths.add(realPathOf(path))
    return path
  }

  link(paths: string[], namedBy: string | null = null): void {
    for (const path of paths) this.#linked.set(path, namedBy ?? this.#linked.get(path))
  }

  canRead(path: string): boolean {
    if (covers(this.#chosen, path) || this.#linked.has(path)) return true
    return hasExtension(path, SOURCE_EXTENSIONS) && covers(this.#linked, path)
  }

  canWatch(path: string): boolean {
    return covers(this.#chosen, path) || (this.canRead(path) && !holdsEverything(path))
  }

  canWrite(path: string): boolean {
    return covers(this.#chosenRealPaths, realPathOf(path))
  }

  /** For importing or decoding. */
  readable(path: string): string {
    return orRefuse(path, this.canRead(path))
  }

  /** For a document from the page, whose links a job is about to read. */
  requireReadableLinks(content: Content): void {
    for (const path of linkedPaths(content)) this.readable(path)
  }

  /** For listing or copying, which would reveal any kind of file. */
  opened(path: string): string {
    return orRefuse(path, covers(this.#chosen, path))
  }

  writable(path: string): string {
    return orRefuse(path, this.canWrite(path))
  }

  /** The workspace that holds this folder's framefall.json, or would. `refusal` is for one that was not opened whole. */
  async writableWorkspace(folder: string, refusal: MessageKey): Promise<string> {
    const workspace = (await workspaceOf(join(this.writable(folder), CONFIG_NAME))) ?? folder
    if (!this.canWrite(workspace)) throw new InputError(folder, refusal, { workspace })
    return workspace
  }

  /** For hashing: a chosen file, or a document that is not a link to some other kind of file. */
  document(file: string): string {
    return orRefuse(file, this.canWrite(file) || (this.canRead(file) && documentKindOf(realPathOf(file)) !== undefined))
  }

  /** A map's shared tilesets are saved in place, but one outside its workspace needs the user's consent. */
  async savable(file: string, confirm: ConfirmFolder): Promise<string> {
    const kind = documentKindOf(this.document(file))
    if (!kind) throw new InputError(file, 'app.notOpened')
    const sharedBy = descriptorOf(kind).canBePart ? this.#linked.get(file) : undefined
    const namedBy = sharedBy ?? this.opened(file)
    const [real, home] = [realPathOf(file), realPathOf(dirname(namedBy))]
    const isChosen = (root: string): boolean => root === real || (isWithin(root, real) && isWithin(root, home))
    if ([...this.#chosenRealPaths].some(isChosen)) return file
    const workspace = (await workspaceOf(namedBy)) ?? dirname(namedBy)
    await requireAllowed({ namedBy, workspace, folder: dirname(real) }, confirm)
    return file
  }
}

function orRefuse(path: string, isPermitted: boolean): string {
  if (!isPermitted) throw new InputError(path, 'app.notOpened')
  return path
}

function covers(roots: Pick<ReadonlySet<string>, 'has'>, path: string): boolean {
  return isWithinAny(roots, fromNative(path))
}
