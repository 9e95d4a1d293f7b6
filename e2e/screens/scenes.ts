import * as maps from './mapScenes'
import * as sprites from './spriteScenes'
import * as workspaces from './workspaceScenes'

export const SCENES = { ...workspaces, ...sprites, ...maps }
