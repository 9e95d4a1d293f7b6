export { FramefallMap, loadMap } from './map.js'
export { FramefallSprite, loadSprite } from './sprite.js'
