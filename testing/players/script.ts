import { BLOCKED, HAZARD, LADDER, ONE_WAY, PARTIAL, shapeOf, UNKNOWN } from '#shared/runtime/cellKinds'
import * as runtime from '#shared/runtime/index'
import { inCommonWords } from './wire'

// A script is a list of commands, `[name, ...arguments]`, and running it gives a list of rows, `[kind, ...fields]`. The two
// together are a trace. Each port's driver runs a script as `runScript` does on the TypeScript runtime.

const OBJECT_EVENTS = ['pickup', 'unlock', 'checkpoint', 'spring', 'door', 'goal']

/** An error does not end the script. Booleans come out as 0 and 1. */
export async function runScript(script) {
  const rows = []
  const stage = {
    print: (...fields) => rows.push(fields.map((field) => (typeof field === 'string' ? field : Number(field)))),
    run: ([name, ...values]) => commands[name](...values),
    arena: new runtime.Arena(),
    fighters: [],
  }
  const commands = Object.assign({}, ...[sprites, listeners, collision, bodies, fights].map((part) => part(stage)))
  for (const command of script) {
    try {
      await stage.run(command)
    } catch (error) {
      stage.print('error', inCommonWords(error.message))
    }
  }
  return rows
}

const playerOf = (role) => role?.graph ?? role?.animator

/** Each `sprite` makes a role, and commands go to the latest or to the one that was selected. */
function sprites(stage) {
  const { print } = stage
  const roles = []
  const saved = new Map()
  const ownerOf = (what) => stage.role?.[what] ?? stage[what]
  return {
    sprite: (data) => roles.push((stage.role = { animator: new runtime.Animator(data) })),
    select: (index) => (stage.role = roles[index]),
    graph: () => (stage.role.graph = new runtime.AnimationGraph(stage.role.animator)),
    play: (name, restart) => stage.role.animator.play(name, { restart }),
    stop: () => stage.role.animator.stop(),
    seek: (timeMs) => stage.role.animator.seek(timeMs),
    update: (deltaMs) => playerOf(stage.role).update(deltaMs),
    speed: (speed) => (stage.role.animator.speed = speed),
    paused: (paused) => (stage.role.animator.paused = paused),
    flipX: (flipX) => (stage.role.animator.flipX = flipX),
    setDirection: (name) => stage.role.animator.setDirection(name),
    face: ([dx, dy]) => stage.role.animator.face(dx, dy),
    set: (name, value) => stage.role.graph.set(name, value),
    trigger: (name) => stage.role.graph.trigger(name),
    /** Of the `animator`, `graph`, `body`, `play` or `arena`. */
    save: (what) => saved.set(ownerOf(what), ownerOf(what).save()),
    restore: (what) => ownerOf(what).restore(saved.get(ownerOf(what))),
    look() {
      const { animator, graph } = stage.role
      print('time', animator.animation.name, animator.frame, animator.ended, animator.timeMs, animator.passMs)
      const { direction, pose, image, motionX, motionY } = animator
      print('pose', direction.name, pose.image, image.x, motionX, motionY, animator.isRangeOpen('n0'))
      for (const { name, x, y, width, height } of animator.boxes) print('box', name, x, y, width, height)
      const socket = animator.socket('muzzle')
      if (socket) print('socket', socket.x, socket.y, socket.angle)
      if (graph) print('graph', graph.get('speed'), graph.transition?.to ?? '')
    },
  }
}

function listeners(stage) {
  const removers = []
  /** Who fires an event, and the fields of its row. */
  function sourceOf(type) {
    const { role, body, play, arena, fighters } = stage
    if (OBJECT_EVENTS.includes(type)) return [play, ({ id }, lateMs) => [id, lateMs]]
    const spot = [body, ({ x, y }, lateMs) => [x, y, lateMs]]
    const hit = ({ attacker, target, box, hurtBox, damage, hitStopMs, stunMs, isCombo }, lateMs) => [
      ...[attacker, target].map((fighter) => fighters.indexOf(fighter)),
      ...[box, hurtBox].map(({ name }) => name),
      ...Object.values({ damage, hitStopMs, stunMs, isCombo, lateMs }),
    ]
    const sources = {
      transition: [role?.graph, ({ from, to }, lateMs) => [from, to, lateMs]],
      land: [body, ({ height, timeMs }, lateMs) => [height, timeMs, lateMs]],
      hazard: spot,
      fallOff: spot,
      tick: spot,
      room: [play, (name, lateMs) => [name, lateMs]],
      respawn: [play, ({ cause, x, y, from }, lateMs) => [cause === 'fall', x, y, from.room, from.x, from.y, lateMs]],
      hit: [arena, hit],
    }
    return sources[type] ?? [role.animator, (value, lateMs) => [value.name ?? value, lateMs, role.animator.frame]]
  }
  return {
    /** The listener lets `skips` events go by, then runs its commands for the next `times`. */
    on(type, skips, times, reaction) {
      const [source, fieldsOf] = sourceOf(type)
      const id = removers.length
      let heard = 0
      const remove = source.on(type, (value, lateMs) => {
        stage.print(type, id, ...fieldsOf(value, lateMs))
        const turn = heard++ - skips
        if (turn >= 0 && turn < times) reaction.forEach(stage.run)
      })
      removers.push(remove)
    },
    off: (id) => removers[id]?.(),
    throw(message) {
      throw new Error(message)
    },
  }
}

function collision(stage) {
  const { print } = stage
  const printBox = (kind, { x, y, width, height }) => print(kind, x, y, width, height)
  return {
    map: (data, slopesAsFullTiles) => (stage.map = new runtime.TileMap(slopesAsFullTiles ? withoutSlopes(data) : data)),
    chunks(index, files) {
      const load = (file) => (print('load', file), files[file])
      stage.map = new runtime.ChunkedMap(index, { load, free: (_, file) => print('free', file) })
    },
    async loadAround(x, y, radius) {
      await stage.map.loadAround(x, y, radius)
      print('loaded', stage.map.loaded.length)
    },
    freeAll: () => stage.map.freeAll(),
    cellAt([column, row]) {
      const { traits } = shapeOf(stage.map.cellAt(column, row))
      const isBlocked = (traits & (BLOCKED | PARTIAL)) !== 0 && !(traits & ONE_WAY)
      print('cell', isBlocked, ...[ONE_WAY, LADDER, HAZARD, PARTIAL, UNKNOWN].map((trait) => (traits & trait) !== 0))
    },
    sweep([left, top, width, height, dx, dy], drop, follow) {
      const box = { x: left, y: top, width, height }
      const { x, y, landed, hitX, hitY, feet, lifted, hazard, waiting } = stage.map.trace(box, dx, dy, { drop, follow })
      print('swept', x, y, landed, !!hitX, !!hitY, feet, lifted, hazard, waiting, stage.map.isKnown(box))
      // A port's columns and rows are integers, which have no -0.
      for (const hit of [hitX, hitY]) if (hit) print('contact', hit.column + 0, hit.row + 0, hit.x, hit.y)
    },
    project(grid, [x, y, width, height]) {
      const [seen, ground] = [runtime.project, runtime.unproject].map((move) => move(grid, { x: x / 3, y: y / 3 }))
      const area = { x, y, width, height }
      print('projected', seen.x, seen.y, ground.x, ground.y)
      printBox('area', runtime.areaBox(grid, area))
      runtime.forEachInDrawOrder(grid, area, (column, row) => printBox('tile', runtime.cellBox(grid, column, row)))
    },
  }
}

function withoutSlopes(map) {
  const fill = (character) => {
    const { floor, oneWay } = map.legend[character] ?? {}
    return floor ? (oneWay ? '-' : '#') : character
  }
  return { ...map, collision: map.collision.map((row) => row.replace(/./g, fill)) }
}

const BODY_FIELDS = 'x y vx vy drawX drawY grounded climbing dashing wallSliding onHazard offMap waiting'.split(' ')

function bodies(stage) {
  const { print } = stage
  let mapOf
  function begin(json, maps) {
    stage.play = new runtime.Playthrough(json, maps)
    stage.body = stage.play.body
    mapOf = (room) => maps?.[room] ?? json
  }
  const setters = ['x', 'y', 'vx', 'vy'].map((key) => [key, (value) => (stage.body[key] = value)])
  return {
    ...Object.fromEntries(setters),
    body: (settings, x, y) => (stage.body = new runtime.Body(stage.map, { ...settings, x, y })),
    level: begin,
    levelOnMap: (header) => begin({ ...header, cellAt: (column, row) => stage.map.cellAt(column, row) }, undefined),
    world: begin,
    start: (room, x, y, items) => stage.play.start({ room, x, y, items }),
    moveTo: (x, y) => stage.body.moveTo(x, y),
    move(deltaMs, input) {
      stage.body.update(deltaMs, input, playerOf(stage.role))
      print('body', ...BODY_FIELDS.map((key) => stage.body[key]))
    },
    lookAround() {
      const { play } = stage
      print('in', play.room, play.body.x, play.body.y)
      for (const item of play.items) print('item', item)
      for (const object of mapOf(play.room).layers.flatMap(({ objects = [] }) => objects))
        print('object', play.isGone(object), play.offsetOf(object).x, play.offsetOf(object).y)
    },
  }
}

function fights(stage) {
  const { print, arena, fighters } = stage
  return {
    /** With no place, it has the latest body. */
    fighter: (place, team) =>
      fighters.push(arena.add(playerOf(stage.role), { place: place ?? stage.body, team: team ?? undefined })),
    keys: (index, input) => (fighters[index].input = input),
    dismiss: (index) => arena.remove(fighters[index]),
    fight(deltaMs) {
      arena.update(deltaMs)
      for (const { place, stopMs, stunMs, stoppedMs, animator } of arena.fighters)
        print('fighter', place.x, place.y, stopMs, stunMs, stoppedMs, animator.timeMs)
      print('next', arena.untilNextMs)
    },
  }
}
