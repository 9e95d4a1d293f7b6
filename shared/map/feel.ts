// Ready-made ways for a body to move, and their sizes on other tiles.

import { mapValues, omit } from 'es-toolkit'
import { DEFAULT_BODY_SETTINGS } from '../runtime/bodySettings'
import type { BodySettings, MapGrid } from '../runtime/mapData'
import { groundCell } from '../runtime/projection'

export type BodyAmount = Exclude<keyof BodySettings, 'topDown'>
type Amounts = Record<BodyAmount, number>

/** The size of tile that the runtime's default body and the presets are made for. */
export const DEFAULT_BODY_TILE_PIXELS = 16

const ACROSS: BodyAmount[] = [
  'width',
  'runSpeed',
  'acceleration',
  'deceleration',
  'airAcceleration',
  'cornerNudge',
  'wallJumpSpeed',
  'dashSpeed',
]
const UNSCALED: BodyAmount[] = ['coyoteMs', 'jumpBufferMs', 'dashMs', 'airJumps']

const TIGHT = {
  runSpeed: 130,
  acceleration: 1600,
  deceleration: 2400,
  airAcceleration: 1300,
  gravity: 1500,
  fallGravity: 2200,
  apexGravity: 900,
  apexSpeed: 40,
  maxFallSpeed: 420,
  coyoteMs: 100,
  jumpBufferMs: 100,
  cornerNudge: 4,
}

/** What each changes in the default body. Every one clears a ledge of three tiles. */
const PRESETS = {
  classic: {},
  tight: TIGHT,
  floaty: {
    runSpeed: 110,
    acceleration: 500,
    deceleration: 400,
    airAcceleration: 350,
    jumpHeight: 60,
    gravity: 600,
    apexGravity: 300,
    apexSpeed: 50,
    maxFallSpeed: 220,
    coyoteMs: 120,
    jumpBufferMs: 120,
    cornerNudge: 3,
  },
  metroidvania: { ...TIGHT, airJumps: 1, wallSlideSpeed: 60, wallJumpSpeed: 160, dashSpeed: 360, dashMs: 160 },
} satisfies Record<string, Partial<Amounts>>

export type Preset = keyof typeof PRESETS
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[]

/** The preset's body on these tiles: it runs and jumps as many of them, in the same time. */
export function presetOn(grid: MapGrid, preset: Preset): Amounts {
  const { tileWidth, tileHeight } = groundCell(grid)
  const amounts = mapValues({ ...omit(DEFAULT_BODY_SETTINGS, ['topDown']), ...PRESETS[preset] }, (value, name) => {
    const tilePixels = ACROSS.includes(name) ? tileWidth : tileHeight
    if (value === 0 || UNSCALED.includes(name)) return value
    return Math.max(Math.round((value * tilePixels) / DEFAULT_BODY_TILE_PIXELS), 1)
  })
  // An isometric body is a square of ground, and must fit between two walls whichever way they run.
  return grid.orientation === 'isometric' ? { ...amounts, height: amounts.width } : amounts
}

/** The one that these settings move by, whatever the body's size. */
export function presetOf(grid: MapGrid, body: Partial<BodySettings>): Preset | undefined {
  const settings = { ...DEFAULT_BODY_SETTINGS, ...body }
  return PRESET_NAMES.find((preset) =>
    Object.entries(omit(presetOn(grid, preset), ['width', 'height'])).every(
      ([name, value]) => settings[name as BodyAmount] === value,
    ),
  )
}

/** A null takes a setting out, so that it is inherited again. */
export type BodyChange = { [Name in keyof BodySettings]?: BodySettings[Name] | null }

/** What gives a preset to the `own` settings, which lie over the `inherited`. Only what differs from those is kept. */
export function changeToPreset(
  grid: MapGrid,
  preset: Preset,
  own: Partial<BodySettings> = {},
  inherited: Partial<BodySettings> = {},
): BodyChange {
  const [under, amounts] = [{ ...DEFAULT_BODY_SETTINGS, ...inherited }, presetOn(grid, preset)]
  const chosenSizes = (['width', 'height'] as const).filter((side) => (own[side] ?? inherited[side]) !== undefined)
  const change = mapValues(amounts, (value, name) => (value === under[name] ? null : value))
  return omit(change, chosenSizes)
}

/** Undefined where no setting is left. */
export function changedBody(
  body: Partial<BodySettings> | undefined,
  change: BodyChange,
): Partial<BodySettings> | undefined {
  // A blank that stayed in would hide the inherited value when the settings are spread over one another.
  const kept = Object.entries({ ...body, ...change }).filter(([, value]) => value !== null && value !== undefined)
  return kept.length > 0 ? Object.fromEntries(kept) : undefined
}
