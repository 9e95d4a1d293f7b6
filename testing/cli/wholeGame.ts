import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'pathe'
import { createObject, createObjectLayer } from '#shared/map/create'
import { importSource } from '#shared/pipeline/import/importSource'
import { serializeDocument } from '#shared/project/documents'
import { host } from '../host'
import { createImage } from '#shared/imaging/image'
import { png } from '../images'
import { mapOf, rock } from '../maps/lettered'
import { wav } from '../sounds'
import { numberedFrame } from './exportTargets'

/**
 * A workspace of sprites `actor0`, `actor1`… over frame folders in `art/`, and the map `cave`. That places the first
 * three as objects of the type `enemy`, and names a sound and a picture.
 */
export async function writeWholeGame(folder: string, spriteCount: number) {
  function write(name: string, content) {
    const file = `${folder}/${name}`
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, content.kind ? serializeDocument(content, file) : content)
    return file
  }

  const sprites = []
  for (let actor = 0; actor < spriteCount; actor++) {
    for (const frame of [0, 1]) write(`art/actor${actor}/idle/${frame}.png`, numberedFrame((2 * actor + frame) % 100))
    const [{ content }] = (await importSource(`${folder}/art/actor${actor}`, host)).documents
    sprites.push(write(`sprites/actor${actor}.sprite.json`, content))
  }

  const tiles = createImage(64, 32)
  tiles.data.fill(255)
  const tileset = rock({ image: { file: write('art/rock.png', png(tiles)), width: 64, height: 32 } })
  const ground = mapOf(['........', '........', 'aaaaaaaa'], {}, tileset)
  const objects = sprites.slice(0, 3).map((file, at) =>
    createObject({
      id: `enemy${at}`,
      type: 'enemy',
      x: 24 + 32 * at,
      y: 32,
      shape: { kind: 'sprite', file, animation: 'idle' },
    }),
  )
  const properties = [
    { name: 'music', type: 'file', value: write('sfx/동굴.wav', wav(10)) },
    { name: 'banner', type: 'file', value: write('art/banner.png', numberedFrame(99)) },
  ]
  write('cave.map.json', {
    ...ground,
    properties,
    layers: [...ground.layers, createObjectLayer({ name: 'actors', objects })],
  })
}
