import { existsSync } from 'node:fs'
import { InvalidArgumentError, type Command } from 'commander'
import { COLLISION_ANSWERS, type CollisionAnswers } from '#shared/base/collisionAnswers'
import type { Point, Size } from '#shared/base/geometry'
import { foldName } from '#shared/base/names'
import { Spelling } from '#shared/host/spelling'
import type { ImportOptions } from '#shared/imaging/slicing/slicing'
import { t } from '#shared/messages/translate'
import { namesIn } from '../../io/listFiles'
import { fromNative } from '../../io/nativePaths'

export interface SlicingFlags {
  grid?: Size
  margin?: Point
  spacing?: Point
  colorKey?: string
  layer?: string[]
  ignoreLayer?: string[]
  splitLayers?: boolean
  collision?: CollisionAnswers
}

const NO_COLOR_KEY = 'none'

export function withSlicingFlags(command: Command): Command {
  return command
    .option('--grid <WxH>', t('cli.grid'), parseCell)
    .option('--margin <N|XxY>', t('cli.margin'), parseGap)
    .option('--spacing <N|XxY>', t('cli.spacing'), parseGap)
    .option('--color-key <RRGGBB|none>', t('cli.colorKey'), parseColorKey)
}

export function withLayerFlags(command: Command): Command {
  const gather = (name: string, before: string[] = []): string[] => [...before, name.normalize('NFC')]
  return command
    .option('--layer <name>', t('cli.layer'), gather)
    .option('--ignore-layer <name>', t('cli.ignoreLayer'), gather)
    .option('--split-layers', t('cli.splitLayers'))
    .option('--collision <NAME=KIND>', t('collision.flag'), parseAnswer)
}

/** A name may hold `=` too. */
function parseAnswer(text: string, before: CollisionAnswers = {}): CollisionAnswers {
  const [, name, kind = ''] = /^(.+)=([^=]*)$/s.exec(text) ?? []
  const answer = COLLISION_ANSWERS.find((each) => foldName(each) === foldName(kind))
  if (!name || !answer) throw new InvalidArgumentError(t('collision.badFlag', { kinds: COLLISION_ANSWERS.join(', ') }))
  return { ...before, [name]: answer }
}

export function toImportOptions(flags: SlicingFlags): ImportOptions {
  const { grid, margin, spacing, colorKey, layer: only, ignoreLayer: without, splitLayers, collision } = flags
  const layers = (only ?? without) && { ...(only && { only }), ...(without && { without }) }
  return {
    cell: grid,
    margin,
    spacing,
    colorKey: colorKey === NO_COLOR_KEY ? null : colorKey,
    layers,
    splitsLayers: splitLayers,
    collision,
  }
}

export function parsePath(text: string): string {
  // An unset shell variable must not come to mean the current folder.
  if (text === '') throw new InvalidArgumentError(t('cli.badPath'))
  // A keyboard types Hangul composed, and a file from macOS has it decomposed.
  const path = fromNative(text)
  return existsSync(path) ? path : new Spelling(fromNative(), { namesIn }, (name) => name.normalize()).of(path)
}

export function parseCount(text: string): number {
  if (!/^0*[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError(t('cli.badCount'))
  return Number(text)
}

function parseCell(text: string): Size {
  const pair = parsePair(text)
  if (!pair || pair.x === 0 || pair.y === 0) throw new InvalidArgumentError(t('cli.badGrid'))
  return { width: pair.x, height: pair.y }
}

function parseGap(text: string): Point {
  const pair = parsePair(text)
  if (!pair) throw new InvalidArgumentError(t('cli.badGap'))
  return pair
}

/** `16x24`, or `16` for both. */
function parsePair(text: string): Point | null {
  const match = /^(\d{1,9})(?:\s*[x×,]\s*(\d{1,9}))?$/i.exec(text.trim())
  return match && { x: Number(match[1]), y: Number(match[2] ?? match[1]) }
}

function parseColorKey(text: string): string {
  const color = text.toLowerCase().replace(/^(#|0x)/, '')
  if (color === NO_COLOR_KEY) return color
  if (!/^([\da-f]{3}){1,2}$/.test(color)) throw new InvalidArgumentError(t('cli.badColor'))
  return `#${color.length === 3 ? color.replace(/./g, '$&$&') : color}`
}

/** Gathers a list of paths, each once. */
export function parsePaths(text: string, before: string[] = []): string[] {
  return [...new Set([...before, parsePath(text)])]
}
