import type { Point } from '#shared/base/geometry'
import { derivedId } from '#shared/base/ids'
import { createObject } from '#shared/map/create'
import type { MapObject } from '#shared/map/model'
import type { LandingTest } from '#shared/map/testModel'
import { TILE } from './brushes'

export const at = (column: number, row: number): Point => ({ x: column * TILE, y: row * TILE })

export const SPAWN = at(5, 12)

export const TESTS: LandingTest[] = [
  {
    id: derivedId('plank'),
    name: 'plank · 나무 발판',
    trial: { kind: 'drop', ...at(18.5, 4.5), vx: 0, vy: 0, frameMs: 50, spike: { frame: 2, ms: 1000 } },
    ends: at(18.5, 7),
    withinPx: 2,
  },
]

export function sign(place: Point, english: string, korean: string, { columns = 7, pixelSize = 11 } = {}): MapObject {
  return createObject({
    id: derivedId('sign', english),
    ...place,
    width: columns * TILE,
    height: 2 * TILE,
    shape: { kind: 'text', text: `${english}\n${korean}`, pixelSize, color: '#fffbe8' },
  })
}

export const SIGNS = [
  sign(at(5.25, 3.75), '← Just out of reach', '← 살짝 닿지 않는 곳'),
  sign(at(16.25, 7.75), '↑ Landing test', '↑ 착지 테스트'),
  sign(at(20.25, 3.75), 'Reachable goal ↘', '목표 도달 가능 ↘'),
]
