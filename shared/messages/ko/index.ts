import appMessages from './app.json' with { type: 'json' }
import behaviorsMessages from './behaviors.json' with { type: 'json' }
import browserMessages from './browser.json' with { type: 'json' }
import causesMessages from './causes.json' with { type: 'json' }
import filesMessages from './files.json' with { type: 'json' }
import unpackMessages from './unpack.json' with { type: 'json' }
import exportMessages from './export.json' with { type: 'json' }
import cliMessages from './cli.json' with { type: 'json' }
import checkMessages from './check.json' with { type: 'json' }
import collisionMessages from './collision.json' with { type: 'json' }
import combatMessages from './combat.json' with { type: 'json' }
import reviewMessages from './review.json' with { type: 'json' }
import slicingMessages from './slicing.json' with { type: 'json' }
import importMessages from './import.json' with { type: 'json' }
import packsMessages from './packs.json' with { type: 'json' }
import variantMessages from './variant.json' with { type: 'json' }
import spriteMessages from './sprite.json' with { type: 'json' }
import timelineMessages from './timeline.json' with { type: 'json' }
import graphMessages from './graph.json' with { type: 'json' }
import playMessages from './play.json' with { type: 'json' }
import feelMessages from './feel.json' with { type: 'json' }
import poseMessages from './pose.json' with { type: 'json' }
import effectsMessages from './effects.json' with { type: 'json' }
import mapMessages from './map.json' with { type: 'json' }
import tilesetMessages from './tileset.json' with { type: 'json' }
import rulesMessages from './rules.json' with { type: 'json' }
import shapesMessages from './shapes.json' with { type: 'json' }
import valuesMessages from './values.json' with { type: 'json' }
import tiledMessages from './tiled.json' with { type: 'json' }
import tiledProjectMessages from './tiledProject.json' with { type: 'json' }
import projectsMessages from './projects.json' with { type: 'json' }
import orientationMessages from './orientation.json' with { type: 'json' }
import entitiesMessages from './entities.json' with { type: 'json' }
import ldtkMessages from './ldtk.json' with { type: 'json' }
import objectsMessages from './objects.json' with { type: 'json' }
import worldMessages from './world.json' with { type: 'json' }
import typesMessages from './types.json' with { type: 'json' }
import reachMessages from './reach.json' with { type: 'json' }
import playtestMessages from './playtest.json' with { type: 'json' }
import enginesMessages from './engines.json' with { type: 'json' }
import recoveryMessages from './recovery.json' with { type: 'json' }
import usesMessages from './uses.json' with { type: 'json' }
import mergeMessages from './merge.json' with { type: 'json' }
import limitsMessages from './limits.json' with { type: 'json' }
import helpMessages from './help.json' with { type: 'json' }
import moveMessages from './move.json' with { type: 'json' }
import trustMessages from './trust.json' with { type: 'json' }

export const ko = {
  app: appMessages,
  behaviors: behaviorsMessages,
  browser: browserMessages,
  causes: causesMessages,
  files: filesMessages,
  unpack: unpackMessages,
  export: exportMessages,
  cli: cliMessages,
  check: checkMessages,
  collision: collisionMessages,
  combat: combatMessages,
  review: reviewMessages,
  slicing: slicingMessages,
  import: importMessages,
  packs: packsMessages,
  variant: variantMessages,
  sprite: spriteMessages,
  timeline: timelineMessages,
  graph: graphMessages,
  play: playMessages,
  feel: feelMessages,
  pose: poseMessages,
  effects: effectsMessages,
  map: mapMessages,
  tileset: tilesetMessages,
  rules: rulesMessages,
  shapes: shapesMessages,
  values: valuesMessages,
  tiled: tiledMessages,
  tiledProject: tiledProjectMessages,
  projects: projectsMessages,
  orientation: orientationMessages,
  entities: entitiesMessages,
  ldtk: ldtkMessages,
  objects: objectsMessages,
  world: worldMessages,
  types: typesMessages,
  reach: reachMessages,
  playtest: playtestMessages,
  engines: enginesMessages,
  recovery: recoveryMessages,
  uses: usesMessages,
  merge: mergeMessages,
  limits: limitsMessages,
  help: helpMessages,
  move: moveMessages,
  trust: trustMessages,
}
