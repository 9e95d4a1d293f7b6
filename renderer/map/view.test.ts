import { expect, it, vi } from 'vitest'
import { makeCell } from '#shared/map/cell'
import { gridFromCells } from '#shared/map/cellGrid'
import { createTileLayer } from '#shared/map/create'
import { addTileset } from '#shared/map/edits/tilesets'
import { mapOf, rock } from '#testing/maps/lettered'
import { centredOn } from '../canvas/camera'
import { Tab } from '../documents/Tab'
import { currentUse } from '../tilesetPanes/view'
import { chooseLayer, chooseStamp, currentStamp, mapCamera, parallaxCenter } from './view'

vi.mock('../canvas/images', () => ({ pictureNow: () => undefined }))

const open = (content) => new Tab({ name: 'hall', file: null, content })

it('shows the tileset that the layer is painted with, until tiles are chosen', () => {
  const map = addTileset(mapOf(['aaa']), rock({ name: 'moss' }))
  const cells = gridFromCells(map.bounds, [makeCell(1, 0), makeCell(2, 0), makeCell(2, 1)])
  const tab = open({ ...map, layers: [...map.layers, createTileLayer({ id: 'top', name: 'top', cells })] })
  expect(currentUse(tab).slot).toBe(2)
  const stamp = currentStamp(tab)
  chooseLayer(tab, 'ground')
  expect(currentUse(tab).slot).toBe(1)

  const chosen = open(tab.content)
  chooseStamp(chosen, stamp)
  chooseLayer(chosen, 'ground')
  expect(currentUse(chosen).slot).toBe(2)
})

it.each([
  ['follows a view within the map', 4, 50, 50],
  ['stops where the view meets the map’s edge', 4, -30, 20],
  ['stays in the middle while all of the map would fit', 1, -30, 80],
])('parallax %s', (_, zoom, x, centerX) => {
  const [tab, size] = [open(mapOf(['aaaaaaaaaa'])), { width: 160, height: 160 }]
  mapCamera(tab).setState({ camera: centredOn({ x, y: 0 }, zoom, size), size })
  expect(parallaxCenter(tab)).toEqual({ x: centerX, y: 8 })
})
