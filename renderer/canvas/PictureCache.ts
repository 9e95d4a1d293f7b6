import { pictureKey, type Picture } from '#shared/imaging/picture'

interface Entry<Value> {
  picture: Picture
  /** Undefined until it has been loaded once, and null when it cannot be read. */
  value?: Value | null
  bytes: number
  /** The latest reading, until it ends. */
  loading?: Promise<Value>
  /** The last drawing that asked for it. */
  drawing: number
}

interface Options<Value> {
  maxBytes: number
  bytesOf: (value: Value) => number
  load: (picture: Picture) => Promise<Value>
  onLoaded: () => void
  onDropped?: (value: Value) => void
}

/** This many stay whatever their size, or a huge sheet would be read again for each of its slices. */
const LEAST_KEPT = 3

/**
 * Something made of each picture, loaded when first asked for. The least recently used are dropped to make room, but
 * never those that are being drawn: a scene larger than the cache would then never be whole.
 */
export class PictureCache<Value extends object> {
  /** The least recently used first. */
  readonly #entries = new Map<string, Entry<Value>>()
  #bytes = 0
  #drawing = 0

  constructor(private readonly options: Options<Value>) {}

  /** For drawing. Undefined while it loads, and null when it cannot be read. */
  now(picture: Picture): Value | null | undefined {
    const entry = this.#use(picture) ?? this.#add(picture)
    entry.drawing = this.#drawing
    return entry.value
  }

  /** As `now`, but it loads nothing. */
  ifLoaded(picture: Picture): Value | null | undefined {
    return this.#use(picture)?.value
  }

  /** Whether it has been asked for, and not dropped since. */
  has(picture: Picture): boolean {
    return this.#entries.has(pictureKey(picture))
  }

  /** Throws the reason why it cannot be read. */
  async read(picture: Picture): Promise<Value> {
    const entry = this.#use(picture) ?? this.#add(picture)
    return entry.loading ?? entry.value ?? this.#load(entry)
  }

  /** Everything is about to be drawn again, and to ask for what it still needs. */
  startDrawing(): void {
    this.#drawing++
  }

  /** An old value stays until the new one is whole. */
  reload(isChanged: (file: string) => boolean): void {
    for (const entry of this.#entries.values()) if (isChanged(entry.picture.file)) void this.#load(entry)
  }

  keepOnly(isKept: (file: string) => boolean): void {
    for (const entry of this.#entries.values()) if (!entry.loading && !isKept(entry.picture.file)) this.#drop(entry)
  }

  #use(picture: Picture): Entry<Value> | undefined {
    const key = pictureKey(picture)
    const entry = this.#entries.get(key)
    if (entry && this.#entries.delete(key)) this.#entries.set(key, entry)
    return entry
  }

  #add(picture: Picture): Entry<Value> {
    const entry: Entry<Value> = { picture, bytes: 0, drawing: -Infinity }
    this.#entries.set(pictureKey(picture), entry)
    void this.#load(entry)
    return entry
  }

  #load(entry: Entry<Value>): Promise<Value> {
    const loading = (entry.loading = this.options.load(entry.picture))
    const finish = (value: Value | null): void => {
      // A later reading, of a file that has changed again, has the last word.
      if (entry.loading !== loading) return
      const bytes = value ? this.options.bytesOf(value) : 0
      this.#bytes += bytes - entry.bytes
      Object.assign(entry, { value, bytes, loading: undefined })
      this.#use(entry.picture)
      this.#makeRoom()
      this.options.onLoaded()
    }
    // The document's own check reports the file; here it only becomes a placeholder.
    loading.then(finish, () => finish(entry.value ?? null))
    return loading
  }

  #makeRoom(): void {
    let left = this.#entries.size
    for (const entry of this.#entries.values()) {
      if (this.#bytes <= this.options.maxBytes || left-- <= LEAST_KEPT) return
      if (!entry.loading && entry.drawing < this.#drawing - 1) this.#drop(entry)
    }
  }

  #drop({ picture, bytes, value }: Entry<Value>): void {
    this.#entries.delete(pictureKey(picture))
    this.#bytes -= bytes
    if (value) this.options.onDropped?.(value)
  }
}
