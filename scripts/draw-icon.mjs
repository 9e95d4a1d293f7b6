// Renders resources/icon/icon.svg for the installers (1024 px) and for the window (256 px).
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ResizeFilterType, Transformer } from '@napi-rs/image'
import { PROJECT } from './commands.mjs'

const folder = join(PROJECT, 'resources/icon')
const svg = readFileSync(join(folder, 'icon.svg'), 'utf8').replace('<svg ', '<svg width="1024" height="1024" ')
const large = Transformer.fromSvg(svg).pngSync()
writeFileSync(join(folder, '1024.png'), large)
writeFileSync(join(folder, '256.png'), new Transformer(large).resize(256, 256, ResizeFilterType.Triangle).pngSync())
