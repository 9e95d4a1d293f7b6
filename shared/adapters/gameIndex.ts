import { checkFormat } from '../runtime/checks.js'

/** As much of `framefall.manifest.json` as a game reads. */
export interface ManifestData {
  format: 'framefall.manifest'
  exports: {
    name: string
    kind: string
    format: string
    file: string
    data?: string
    /** Each has its hash. */
    files: Record<string, string>
    assets: Record<string, string>
    media?: string[]
  }[]
}

export interface ExportedDocument {
  name: string
  /** `sprite`, `map`, or `rooms` for a world. */
  kind: string
  /** Its `NAME.json`. */
  file: string
  formats: string[]
}

/** What an export folder holds, each thing once. */
export interface GameIndex {
  documents: ExportedDocument[]
  /** The files that properties name, by the value that they have there. */
  images: string[]
  sounds: string[]
}

const SOUND = /\.(wav|ogg|opus|mp3|flac|m4a)$/i
const IMAGE = /\.(png|bmp|webp|jpe?g|gif)$/i

export function indexGame(json: ManifestData): GameIndex {
  const { exports } = checkFormat<ManifestData>(json, 'framefall.manifest')
  const documents = new Map<string, ExportedDocument>()
  for (const { name, kind, format, data: file } of exports) {
    if (file === undefined) continue
    const formats = [...(documents.get(file)?.formats ?? []), format]
    documents.set(file, { name, kind: kind === 'world' ? 'rooms' : kind, file, formats })
  }
  const media = [...new Set(exports.flatMap(({ data, media = [] }) => (data === undefined ? [] : media)))]
  return {
    documents: [...documents.values()],
    images: media.filter((name) => IMAGE.test(name)),
    sounds: media.filter((name) => SOUND.test(name)),
  }
}

/** What one index has that an earlier one did not. */
export function addedTo(before: GameIndex, { documents, images, sounds }: GameIndex): GameIndex {
  const known = new Set(before.documents.map(({ name }) => name))
  const media = new Set([...before.images, ...before.sounds])
  return {
    documents: documents.filter(({ name }) => !known.has(name)),
    images: images.filter((name) => !media.has(name)),
    sounds: sounds.filter((name) => !media.has(name)),
  }
}
