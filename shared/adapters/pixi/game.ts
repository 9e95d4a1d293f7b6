import { Assets, type Texture } from 'pixi.js'
import type { RoomsData } from '../../runtime/index.js'
import { type GameIndex, indexGame } from '../gameIndex.js'
import { urlBeside } from '../urlBeside.js'
import { loadSprite, type PixiArt } from './art.js'
import { loadJson, loadTexture, wholeUrl } from './loading.js'
import { type LoadedMap, loadMap } from './loadMap.js'

/** Documents are under their names, and other files under the value of the property that names them. */
export interface LoadedGame {
  sprites: Record<string, PixiArt>
  maps: Record<string, LoadedMap>
  /** Where the rooms of each world lie. They are among the `maps`. */
  rooms: Record<string, RoomsData>
  textures: Record<string, Texture>
  /** Their addresses, for the game to play. */
  sounds: Record<string, string>
}

const PARTS = ['sprites', 'maps', 'rooms', 'textures', 'sounds'] as const

/**
 * What `loadGame` has returned, for live reload to add to. It is held weakly, so that a game can let it go, and part by
 * part, since a game may keep only some.
 */
let returned: { address: string; part: keyof LoadedGame; held: WeakRef<object> }[] = []

/** Loads everything that a `framefall.manifest.json` lists. `onProgress` is told the share that has come, up to 1. */
export async function loadGame(url: string, onProgress?: (share: number) => void): Promise<LoadedGame> {
  const game = await loadListed(url, indexGame(await Assets.load(url)), onProgress)
  const parts = PARTS.map((part) => ({ address: wholeUrl(url), part, held: new WeakRef(game[part]) }))
  returned = [...returned.filter(({ held }) => held.deref()), ...parts]
  return game
}

/** Gives it to whatever `loadGame` has returned for that manifest. */
export async function addToGames(url: string, added: GameIndex): Promise<void> {
  const loaded = await loadListed(url, added)
  for (const { address, part, held } of returned) if (address === url) Object.assign(held.deref() ?? {}, loaded[part])
}

async function loadListed(url: string, index: GameIndex, onProgress?: (share: number) => void): Promise<LoadedGame> {
  const { documents, images, sounds } = index
  let [asked, done] = [0, 0]

  async function byName<Loaded>(loads: [name: string, load: Promise<Loaded>][]): Promise<Record<string, Loaded>> {
    asked += loads.length
    const entries = loads.map(async ([name, load]) => {
      const loaded = await load
      done++
      onProgress?.(done / asked)
      return [name, loaded] as const
    })
    return Object.fromEntries(await Promise.all(entries))
  }

  const ofKind = <Loaded>(wanted: string, load: (url: string) => Promise<Loaded>): Promise<Record<string, Loaded>> =>
    byName(documents.filter(({ kind }) => kind === wanted).map(({ name, file }) => [name, load(urlBeside(url, file))]))

  const [sprites, maps, rooms, textures] = await Promise.all([
    ofKind('sprite', loadSprite),
    ofKind('map', loadMap),
    ofKind('rooms', loadJson<RoomsData>),
    byName(images.map((name) => [name, loadTexture(url, name)])),
  ])
  return {
    sprites,
    maps,
    rooms,
    textures,
    sounds: Object.fromEntries(sounds.map((name) => [name, urlBeside(url, name)])),
  }
}
