/**
 * For each folder that holds folders, its levels from the lowest up. `.` stands for the files directly in it.
 * A part imports only from the levels below its own, types included, so parts on one level know nothing of each other.
 * @type {Record<string, string[]>}
 */
export const LEVELS = {
  '.': ['shared resources', 'electron renderer'],

  shared: [
    'runtime messages',
    'adapters base',
    'imaging',
    'document',
    'types',
    'host sprite map',
    'codecs project playtest',
    'convert check uses',
    'formats',
    'pipeline',
    'ipc',
  ],
  'shared/adapters': ['.', 'phaser pixi'],
  'shared/base': ['.', 'text'],
  'shared/codecs': ['binary', 'animated aseprite gif', '.'],
  'shared/convert': ['.', 'grouping maps timeline', 'sheets sprites tiled'],
  'shared/convert/tiled': ['.', 'collision', 'roundTrip', 'export'],
  'shared/formats': ['animated aseprite atlas framefall frames gif godot phaser pixi png sheet tiled', '.'],
  'shared/formats/tiled': ['read', 'import', '.'],
  'shared/imaging': ['.', 'packing slicing'],
  'shared/map': ['.', 'drawing', 'compile', 'edits', 'stored'],
  'shared/messages': ['en ko', '.'],
  'shared/pipeline': ['import', 'refresh thumbnails', 'export'],
  'shared/playtest': ['.', 'reach', 'play'],
  'shared/project': ['.', 'recovery workspace'],
  'shared/sprite': ['.', 'reconcile', 'edits', 'stored'],

  electron: ['io', 'sources', 'cli jobs', 'main', '.'],
  'electron/cli': ['terminal', '.'],
  'electron/io': ['.', 'export recovery unpack watch', 'git moves'],
  'electron/sources': ['.', 'watch'],

  renderer: [
    'bridge ui',
    'notices',
    'actions workspace',
    'canvas help',
    'documents',
    'uses',
    'files',
    'explorer export merging properties spriteDrawing',
    'tilesetPanes',
    'newMap packs',
    'map sprite tileset types',
    'app',
    '.',
  ],
  'renderer/map': ['.', 'canvas layers settings tilesets', 'objects paint', 'play', 'landing reach', 'editor'],
  'renderer/map/canvas': ['renderTiles', '.'],
  'renderer/map/objects': ['.', 'drawing', 'tools', 'inspector'],
  'renderer/sprite': ['.', 'playback', 'preview sources', 'sheet', 'animations directions timeline', 'pose', 'editor'],
  'renderer/tilesetPanes': ['.', 'sheet', 'source terrains', 'canvas', 'inspector'],
}
