import { dirname, resolve } from 'pathe'
import { documentKindOf } from '#shared/documents/document'
import { InputError } from '#shared/problems'

/** The paths that the page may reach: what the user opened or chose, and, to read only, the art that those refer to. */
export class Access {
  readonly #chosen = new Set<string>()
  readonly #linked = new Set<string>()

  /** Returns the path in the form that the page works with. */
  choose(nativePath: string): string {
    const path = resolve(nativePath)
    this.#chosen.add(path)
    return path
  }

  link(paths: string[]): void {
    for (const path of paths) this.#linked.add(path)
  }

  canRead(path: string): boolean {
    return covers(this.#chosen, path) || covers(this.#linked, path)
  }

  canWrite(path: string): boolean {
    return covers(this.#chosen, path)
  }

  readable(path: string): string {
    if (!this.canRead(path)) throw new InputError(path, 'app.notOpened')
    return path
  }

  writable(path: string): string {
    if (!this.canWrite(path)) throw new InputError(path, 'app.notOpened')
    return path
  }

  /** Only documents are saved. A map edits its shared tilesets in place, so opening it opens them too. */
  savable(file: string): string {
    const kind = documentKindOf(file)
    if (!kind) throw new InputError(file, 'app.notOpened')
    return kind === 'tileset' && this.#linked.has(file) ? file : this.writable(file)
  }
}

function covers(roots: Set<string>, path: string): boolean {
  for (let at = resolve(path); !roots.has(at); at = dirname(at)) {
    if (at === dirname(at)) return false
  }
  return true
}
