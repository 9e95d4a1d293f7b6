export { Animator, type AnimatorSnapshot } from './animator.js'
export { Arena, type ArenaEvents, type ArenaSnapshot, type Hit } from './arena.js'
export { AssetLibrary, type AssetLoader, type LoadedSprite } from './assetLibrary.js'
export { Body, type BodyEvents, type BodyOptions, type BodySnapshot } from './body.js'
export { DEFAULT_BODY_SETTINGS } from './bodySettings.js'
export type { BodyInput, Landing } from './bodyState.js'
export type { CellKind, LegendEntry } from './cellKinds.js'
export type { Cell, CellSource } from './cells.js'
export { ChunkedMap, type ChunkLoader } from './chunkedMap.js'
export { type Fighter, type FighterOptions, overlaps } from './fighter.js'
export { AnimationGraph, type GraphEvents, type GraphSnapshot, type Player } from './graph.js'
export type * from './mapData.js'
export type { AnimatorEvents } from './playhead.js'
export {
  Playthrough,
  type PlaythroughEvents,
  type PlaythroughSnapshot,
  type Respawn,
  type Start,
} from './playthrough.js'
export type { RoomSource } from './rooms.js'
export { areaBox, cellBox, forEachInDrawOrder, project, unproject } from './projection.js'
export type * from './spriteData.js'
export type { Box, Contact, SweepOptions, SweepResult, Trace } from './sweep.js'
export { TileMap } from './tileMap.js'
