import { checkFormat, unknownName } from './checks.js'
import { Leases } from './leases.js'
import type { SpriteData } from './spriteData.js'

/** The game's own way to get files. */
export interface AssetLoader<Texture> {
  loadSprite(name: string): SpriteData | Promise<SpriteData>
  /** `path` is the page's image, joined to the folder in the sprite's name. */
  loadTexture(path: string): Texture | Promise<Texture>
  freeTexture(texture: Texture, path: string): void
}

export interface LoadedSprite<Texture> {
  data: SpriteData
  /** One for each page. */
  textures: Texture[]
}

/** Loads a sprite once, shares a texture between the sprites that use it, and frees it after the last of them. */
export class AssetLibrary<Texture> {
  readonly #loader: AssetLoader<Texture>
  readonly #textures: Leases<Texture>
  readonly #sprites: Leases<LoadedSprite<Texture>>

  constructor(loader: AssetLoader<Texture>) {
    this.#loader = loader
    this.#textures = new Leases(
      (path) => loader.loadTexture(path),
      (texture, path) => loader.freeTexture(texture, path),
    )
    this.#sprites = new Leases(
      (name) => this.#load(name),
      ({ data }, name) => pagePaths(name, data).forEach((path) => this.#textures.release(path)),
    )
  }

  /** Pair each call with a `release`, unless it rejects: then nothing is held. */
  acquire(name: string): Promise<LoadedSprite<Texture>> {
    return this.#sprites.acquire(name)
  }

  release(name: string): void {
    if (!this.#sprites.release(name)) throw unknownName('acquired sprite', name, this.#sprites.held)
  }

  async #load(name: string): Promise<LoadedSprite<Texture>> {
    const data = checkFormat<SpriteData>(await this.#loader.loadSprite(name), 'framefall.sprite')
    const paths = pagePaths(name, data)
    const loads = paths.map((path) => this.#textures.acquire(path))
    const outcomes = await Promise.allSettled(loads)
    if (outcomes.some(({ status }) => status === 'rejected')) {
      for (const [page, path] of paths.entries())
        if (outcomes[page]?.status === 'fulfilled') this.#textures.release(path)
    }
    return { data, textures: await Promise.all(loads) }
  }
}

/** Resolves `..`, so that sprites in different folders name a shared page alike. */
function pagePaths(spriteName: string, { pages }: SpriteData): string[] {
  return pages.map(({ image }) => {
    const parts = spriteName.split('/').slice(0, -1)
    for (const part of image.split('/')) {
      if (part === '..' && ![undefined, '', '.', '..'].includes(parts.at(-1))) parts.pop()
      else if (part !== '.') parts.push(part)
    }
    return parts.join('/')
  })
}
