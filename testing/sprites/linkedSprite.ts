import { produce } from 'immer'
import { compareNaturally } from '#shared/base/names'
import { InputError } from '#shared/base/problems'
import type { Host } from '#shared/host/host'
import { createImage } from '#shared/imaging/image'
import { hashImage } from '#shared/imaging/trim'
import { importSource } from '#shared/pipeline/import/importSource'
import { refreshDocument } from '#shared/pipeline/refresh/refreshDocument'
import { parseDocument, serializeDocument } from '#shared/project/documents'
import { sliceOf } from '#shared/sprite/lookup'
import type { Sprite } from '#shared/sprite/model'
import { host as diskHost } from '../host'
import { png } from '../images'

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'.split('')

/** A sheet with one pixel for each letter, in a colour that stands for it. A dot is empty. */
export function lettered(...rows: string[]) {
  const image = createImage(rows[0].length, rows.length)
  const pixels = rows.join('').split('')
  image.data.set(pixels.flatMap((letter) => (letter === '.' ? [0, 0, 0, 0] : [letter.charCodeAt(0), 0, 0, 255])))
  return image
}

const pngOf = new Map(LETTERS.map((letter) => [letter, png(lettered(letter))]))
const letterOf = new Map(LETTERS.map((letter) => [hashImage(lettered(letter)), letter]))

/** Numbered files: `{ run: 'ab' }` is `run/1.png` showing `a`, and `run/2.png` showing `b`. A dot skips a number. */
export function frameFiles(folders: Record<string, string>) {
  const entries = Object.entries(folders).flatMap(([folder, letters]) =>
    letters
      .split('')
      .flatMap((letter, index) => (letter === '.' ? [] : [[`${folder}/${index + 1}.png`, pngOf.get(letter)]])),
  )
  return Object.fromEntries(entries) as Files
}

type Files = Record<string, Uint8Array>

/** A sprite and the artist's folder, `/hero`, in memory. Every refresh goes through a save, as if a day had passed. */
export async function linkedSprite(files: Files, source = '/hero', options = {}) {
  const paths = () => Object.keys(files).map((name) => `/hero/${name}`)
  const listFiles = (folder: string) => paths().filter((path) => path.startsWith(`${folder}/`))
  const host: Host = {
    ...diskHost,
    listFiles: async (folder) => listFiles(folder).sort(compareNaturally),
    kindOf: async (path) => (paths().includes(path) ? 'file' : listFiles(path).length > 0 ? 'folder' : null),
    read: async (path) => files[path.slice('/hero/'.length)] ?? Promise.reject(new InputError(path, 'files.missing')),
  }
  const file = '/hero.sprite.json'
  const linked = {
    host,
    /** Off, it stays as the first release saved it: with only hashes. */
    keepsSignatures: false,
    sprite: (await importSource(source, host, options)).documents[0].content as Sprite,
    edit(recipe: (draft: Sprite) => void) {
      linked.sprite = produce(linked.sprite, (draft: Sprite) => {
        recipe(draft)
      })
    },
    /** Puts a notify on a frame, or a range on several. */
    notify(name: string, from: number, to?: number, animation = 0) {
      linked.edit(({ animations }) => {
        const { frames, notifies } = animations[animation]
        notifies.push({ id: name, name, frame: frames[from].id, ...(to !== undefined && { lastFrame: frames[to].id }) })
      })
    },
    async refresh(newFiles = files) {
      files = newFiles
      const saved = parseDocument('sprite', serializeDocument(linked.sprite, file), file)
      const { content, problems } = await refreshDocument({ name: 'hero', file, content: saved }, host, {
        toBeSaved: linked.keepsSignatures,
      })
      linked.sprite = content as Sprite
      // Saving checks that every id still refers to something.
      serializeDocument(content, file)
      return { changed: content !== saved, problems: problems.map(({ key }) => key.replace(/^\w+\./, '')) }
    },
    /** Each animation as `run: a b[box]!notify@50`, with the directions of a frame side by side. */
    outline() {
      const { sprite } = linked
      return sprite.animations.map(({ name, frames, notifies }) => {
        const words = frames.map(({ id, poses, durationMs }) => {
          const pictures = poses.map(({ slice, boxes = [] }) => {
            return (letterOf.get(sliceOf(sprite, slice).hash!) ?? '?') + boxes.map(({ name }) => `[${name}]`).join('')
          })
          const fired = notifies.filter(({ frame, lastFrame }) => frame === id || lastFrame === id)
          return pictures.join('') + fired.map(({ name }) => `!${name}`).join('') + (durationMs ? `@${durationMs}` : '')
        })
        return `${name}: ${words.join(' ')}`
      })
    },
  }
  return linked
}
