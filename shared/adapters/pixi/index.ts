export { type LoadedGame, loadGame } from './game.js'
export { FramefallMap, type LoadedMap, loadMap } from './map.js'
export { FramefallSprite, loadSprite } from './sprite.js'
