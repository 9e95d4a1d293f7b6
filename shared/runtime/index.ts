export type * from './spriteData.js'
