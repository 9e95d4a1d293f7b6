import { basename } from 'pathe'
import { groupBy } from '../../collections'
import { derivedId } from '../../ids'
import { stemOf } from '../../names'
import { InputError } from '../../problems'
import { createSprite } from '../../sprite/create'
import type { LinkedSource } from '../../sprite/model'
import { decodeText, peekText } from '../../text/decodeText'
import { animationsOf } from '../aseprite/animations'
import type { Timeline } from '../aseprite/file'
import { spritePivotOf } from '../aseprite/marks'
import { buildSprite, renamingWarnings, sliceFrom, type Cut } from '../frames/buildSprite'
import { groupFrames } from '../frames/groupFrames'
import type { Imported, Importer } from '../importer'
import type { AtlasTimeline } from './atlas'
import { cutPage } from './cutPage'
import { readJsonAtlas } from './readJson'
import { readStarlingAtlas } from './readStarling'

const STARLING = /^\s*<[^]*?(?<=<)TextureAtlas[\s>]/
const PACKED_JSON = /"frame"\s*:\s*\{|"(frameTags|smartupdate)"\s*:|^\s*\{\s*"frames"\s*:\s*(\{\s*\}|\[\s*\])/
const IMAGE_EXTENSION = /\.(png|bmp|webp|jpe?g|gif|tga|psd|svg|ase|aseprite)$/i

/** A packer's data file, whose frame names group as folders do. */
export const atlasImporter: Importer = {
  accepts({ bytes }) {
    const start = peekText(bytes)
    if (STARLING.test(start) || PACKED_JSON.test(start)) return true
    // Some packers write long lists before the frames.
    return /^\s*\{\s*"(meta|animations)"/.test(start) && PACKED_JSON.test(new TextDecoder().decode(bytes))
  },

  async import({ path, bytes }, host) {
    const text = decodeText(bytes, path)
    const { pages, timeline } = (STARLING.test(peekText(bytes)) ? readStarlingAtlas : readJsonAtlas)(text, path)
    if (pages.every(({ frames }) => frames.length === 0)) throw new InputError(path, 'import.atlasEmpty')
    const cutPages = []
    for (const page of pages) cutPages.push(await cutPage(page, path, pages.length === 1, host))
    const cuts = cutPages.flatMap((page) => page.cuts)
    const { documents, problems } = timeline ? byTags(cuts, timeline, path) : byNames(cuts, path)
    return { documents, problems: [...cutPages.flatMap((page) => page.problems), ...problems] }
  },
}

function byNames(cuts: Cut[], path: string): Imported {
  const items = withUniqueNames(cuts).map((cut) => {
    const steps = cut.name.split(/[/\\]/).filter((step) => !/^\.{0,2}$/.test(step))
    return { folders: steps.slice(0, -1), name: steps.at(-1)?.replace(IMAGE_EXTENSION, '') ?? '', cut }
  })
  const characters = groupFrames(items, { name: stemOf(path), parentName: '', mayLeaveOut: false })
  const documents = characters.map(({ name, folders, states }) => {
    return { name, file: null, content: buildSprite(linkTo(path, folders), states, ({ cut }) => [cut]) }
  })
  return { documents, problems: characters.flatMap(({ states }) => renamingWarnings(states, path)) }
}

/** Tags, slices and user data mean what they do in an `.aseprite` file. */
function byTags(cuts: Cut[], { tags, slices: fileSlices, layers }: AtlasTimeline, path: string): Imported {
  const source = linkTo(path, [])
  const slices = withUniqueNames(cuts).map((cut) => sliceFrom(cut, source))
  const cels = layers.flatMap((layer, index) => layer.cels.map((content) => ({ index, content })))
  const celsByFrame = groupBy(cels, ({ content }) => content.frame)
  const timeline: Timeline = {
    path,
    width: slices[0]?.width ?? 0,
    height: slices[0]?.height ?? 0,
    tags,
    slices: fileSlices,
    layers: layers.map(({ name }, index) => ({ name, index })),
    frames: slices.map((_, frame) => ({ cels: new Map(celsByFrame.get(frame)?.map((cel) => [cel.index, cel])) })),
  }
  const { animations, problems } = animationsOf(timeline, slices)
  const pivot = spritePivotOf(timeline) ?? cuts[0]?.pivot
  const content = createSprite({ sources: [source], slices, animations, ...(pivot && { pivot }) })
  return { documents: [{ name: stemOf(path), file: null, content }], problems }
}

function linkTo(path: string, folders: string[]): LinkedSource {
  return { id: derivedId('source', basename(path).normalize('NFC'), ...folders), kind: 'linked', path }
}

/** An array of frames may repeat a name. Its namesakes are numbered, which makes them a run. */
function withUniqueNames(cuts: Cut[]): Cut[] {
  const named = cuts.map((cut) => ({ ...cut, name: cut.name.normalize('NFC') }))
  const namesakes = groupBy(named, ({ name }) => name)
  return named.map((cut, index) => {
    const isRepeated = (namesakes.get(cut.name)?.length ?? 0) > 1
    return isRepeated ? { ...cut, name: `${cut.name.replace(IMAGE_EXTENSION, '')} #${index + 1}` } : cut
  })
}
