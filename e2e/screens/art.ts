// Art for the scenes, all of it cut from the sample's.

import { readFileSync } from 'node:fs'
import { range } from 'es-toolkit'
import { join } from 'pathe'
import { crop, visibleBounds, type RgbaImage } from '#shared/imaging/image'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { recoloured, sheetOf } from '#testing/sprites/artEdits'
import { writeFile } from '../art'

export function sampleImage(file: string) {
  return host.decodeImage(readFileSync(join(import.meta.dirname, '../../resources/sample', file)), file)
}

/** The drawings in each row of a sheet. */
export async function rowsOf(file: string, width: number, height: number): Promise<RgbaImage[][]> {
  const sheet = await sampleImage(file)
  const cell = (column, row) => crop(sheet, { x: column * width, y: row * height, width, height })
  return range(sheet.height / height).map((row) =>
    range(sheet.width / width)
      .map((column) => cell(column, row))
      .filter((image) => visibleBounds(image)),
  )
}

export const knightRows = () => rowsOf('quest/art/knight.png', 32, 32)

/** A pack as it is sold: a folder a character, and a strip an animation. */
export async function writePack(folder: string) {
  const [knight, tank, things] = await Promise.all([
    knightRows(),
    rowsOf('art/tank.png', 64, 36),
    rowsOf('quest/art/things.png', 56, 40),
  ])
  const write = (name, frames) => writeFile(`${folder}/${name}.png`, png(sheetOf(frames)))
  const colours = { red: [0, 1, 2], green: [1, 0, 2], blue: [2, 1, 0] }
  for (const [colour, order] of Object.entries(colours)) {
    const dyed = (frames) => frames.map((frame) => recoloured(frame, (rgb) => order.map((at) => rgb[at])))
    for (const [name, row] of Object.entries({ Idle: 0, Run: 1, Climb: 5, Attack: 6 }))
      write(`${colour} knight/${name}`, dyed(knight[row]))
  }
  for (const [row, name] of ['Fire', 'Drive', 'Idle'].entries()) write(`tank/${name}`, tank[row])
  for (const [name, row] of Object.entries({ key: 0, boots: 1, crown: 2, flag: 5, ferry: 6 }))
    write(`${name}/Idle`, things[row])
  return folder
}
