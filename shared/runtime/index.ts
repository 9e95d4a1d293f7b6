export type * from './mapData.js'
export type * from './spriteData.js'
