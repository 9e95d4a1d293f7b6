export { loadGame } from './game.js'
export { FramefallMap, loadMap } from './map.js'
export { FramefallSprite, loadSprite } from './sprite.js'
