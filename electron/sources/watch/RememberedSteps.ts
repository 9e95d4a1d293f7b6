import { isDeepStrictEqual } from 'node:util'
import { foldName } from '#shared/base/names'
import { childOf, isWithin, splitPath } from '#shared/base/paths'
import type { Host } from '#shared/host/host'
import { CONFIG_NAME, isConfigFile } from '#shared/project/workspace/config'
import { FOLDER_STAMP, stampOfFile } from '../../io/stamps'
import type { Steps } from '../../io/steps'
import type { FolderWatcher } from '../../io/watch/FolderWatcher'
import { ImportMemory } from './ImportMemory'
import { Listings } from './Listings'

interface Step {
  inputs: unknown[]
  /** The files that it rests on, and the folders above them. Folded, since a link may be spelt in any case. */
  paths: Set<string>
  listed: Set<string>
  /** Absent while it runs, after it failed, and once it is outdated. */
  done?: { result: unknown }
  isNeeded: boolean
}

const newStep = (inputs: unknown[]): Step => ({ inputs, paths: new Set(), listed: new Set(), isNeeded: true })

/**
 * Notes what each step reads, and gives its earlier result until some of that changes. A path is watched before it is
 * read, so that no change can fall in between. Steps run one at a time.
 */
export class RememberedSteps implements Steps {
  readonly host: Host
  readonly #steps = new Map<string, Step>()
  readonly #listings: Listings
  readonly #memory = new ImportMemory()
  /** Of each path, from just before it was read. */
  readonly #stamps = new Map<string, string>()
  /** Stands for what an export reads between its steps. */
  #outside = newStep([])
  #current = this.#outside

  constructor(
    host: Host,
    private readonly watcher: FolderWatcher,
  ) {
    this.#listings = new Listings(host, watcher)
    this.host = {
      ...host,
      read: (file) => host.read(this.#note(file)),
      kindOf: (path) => host.kindOf(this.#note(path)),
      listFiles: (folder) => {
        this.#current.listed.add(this.#note(folder))
        return this.#listings.of(folder)
      },
      cache: {
        ...host.cache,
        recall: (file, topic, work) => this.#memory.recall(this.#note(file), topic, work),
        reuse: (name, inputs, work) => this.#memory.reuse(name, inputs, work),
      },
    }
  }

  async run<Result>(name: string, inputs: unknown[], work: () => Promise<Result>): Promise<Result> {
    const known = this.#steps.get(name)
    if (known?.done && isDeepStrictEqual(known.inputs, inputs)) {
      Object.assign(known, { inputs, isNeeded: true })
      return known.done.result as Result
    }
    const step = (this.#current = newStep(inputs))
    this.#steps.set(name, step)
    try {
      const result = await work()
      step.done = { result }
      return result
    } finally {
      this.#current = this.#outside
    }
  }

  dependOn(paths: string[]): void {
    for (const path of paths) this.#note(path)
  }

  startExport(): void {
    this.#current = this.#outside = newStep([])
    for (const step of this.#steps.values()) step.isNeeded = false
  }

  /** After a whole export: the steps that it did not take are those of documents that have gone. */
  dropUnneeded(): void {
    for (const [name, { isNeeded }] of this.#steps) if (!isNeeded) this.#steps.delete(name)
  }

  /** Outdates what rests on these paths. Gives the files whose change, coming or going matters to the export. */
  async takeIn(changed: string[]): Promise<string[]> {
    this.#memory.forget(changed)
    this.#restamp(changed)
    const altered = await this.#listings.update(changed)
    const settings = changed.filter(isConfigFile)
    return [this.#outside, ...this.#steps.values()].flatMap((step) => {
      const relisted = [...step.listed].flatMap((folder) => altered.get(folder) ?? [])
      const causes = [...settings, ...changed.filter((path) => step.paths.has(foldName(path))), ...relisted]
      if (causes.length > 0) step.done = undefined
      return causes
    })
  }

  /** What has changed unheard, as on a network drive, where the system tells only of this computer's writes. */
  async poll(): Promise<string[]> {
    const changed = [...this.#stamps].filter(([path, stamp]) => stampOfFile(path).text !== stamp)
    return [...changed.map(([path]) => path), ...(await this.#listings.poll())]
  }

  #restamp(changed: string[]): void {
    for (const path of changed) {
      const { text } = stampOfFile(path)
      const isFile = this.#stamps.has(path) && ![text, this.#stamps.get(path)].includes(FOLDER_STAMP)
      const touched = isFile ? [path] : [...this.#stamps.keys()].filter((each) => isWithin(path, each))
      for (const each of touched) this.#stamps.set(each, stampOfFile(each).text)
    }
  }

  #stamp(path: string): void {
    if (!this.#stamps.has(path)) this.#stamps.set(path, stampOfFile(path).text)
  }

  #note(path: string): string {
    const { paths } = this.#current
    this.watcher.followLink(path)
    this.#stamp(path)
    paths.add(foldName(path))
    for (let [folder] = splitPath(path); ; [folder] = splitPath(folder)) {
      this.watcher.add(folder)
      if (paths.has(foldName(folder))) return path
      paths.add(foldName(folder))
      this.#stamp(childOf(folder, CONFIG_NAME))
    }
  }
}
