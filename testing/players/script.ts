import { BLOCKED, HAZARD, LADDER, ONE_WAY, shapeOf, SLOPE } from '#shared/runtime/cellKinds'
import { Animator, TileMap } from '#shared/runtime/index'

// A script is a list of commands, `[name, ...arguments]`, and running it gives a list of rows, `[kind, ...fields]`.
// driver.cpp and Driver.cs run one on a player as `runScript` does on the TypeScript runtime.

/** An error does not end the script. Booleans come out as 0 and 1. */
export function runScript(script) {
  const rows = []
  const print = (...fields) => rows.push(fields.map((field) => (typeof field === 'string' ? field : Number(field) + 0)))
  const run = ([name, ...values]) => commands[name](...values)
  const removers = []
  let animator, map
  const commands = {
    sprite: (sprite) => (animator = new Animator(sprite)),
    /** The listener lets `skips` events go by, then runs its commands for the next `times`. */
    on(type, skips, times, reaction) {
      const id = removers.length
      let heard = 0
      const remove = animator.on(type, (value, lateMs) => {
        print(type, id, value.name ?? value, lateMs, animator.frame)
        const turn = heard++ - skips
        if (turn >= 0 && turn < times) reaction.forEach(run)
      })
      removers.push(remove)
    },
    off: (id) => removers[id]?.(),
    play: (name, restart) => animator.play(name, { restart }),
    stop: () => animator.stop(),
    seek: (timeMs) => animator.seek(timeMs),
    update: (deltaMs) => animator.update(deltaMs),
    speed: (speed) => (animator.speed = speed),
    paused: (paused) => (animator.paused = paused),
    flipX: (flipX) => (animator.flipX = flipX),
    setDirection: (name) => animator.setDirection(name),
    face: ([dx, dy]) => animator.face(dx, dy),
    look() {
      print('time', animator.animation.name, animator.frame, animator.ended, animator.timeMs, animator.passMs)
      print('pose', animator.direction.name, animator.pose.image, animator.image.x)
      for (const { name, x, y, width, height } of animator.boxes) print('box', name, x, y, width, height)
      const socket = animator.socket('muzzle')
      if (socket) print('socket', socket.x, socket.y, socket.angle)
    },
    throw(message) {
      throw new Error(message)
    },
    map: (data, slopesAsFullTiles) => (map = new TileMap(slopesAsFullTiles ? withoutSlopes(data) : data)),
    cellAt([column, row]) {
      const { traits } = shapeOf(map.cellAt(column, row))
      const blocked = traits & (BLOCKED | SLOPE) && !(traits & ONE_WAY)
      print('cell', ...[blocked, traits & ONE_WAY, traits & LADDER, traits & HAZARD].map(Boolean))
    },
    sweep([x, y, width, height, dx, dy], drop) {
      const end = map.trace({ x, y, width, height }, dx, dy, { drop })
      print('swept', end.x, end.y, end.landed, !!end.hitX, !!end.hitY)
    },
  }
  for (const command of script) {
    try {
      run(command)
    } catch (error) {
      print('error', inCommonWords(error.message))
    }
  }
  return rows
}

function withoutSlopes(map) {
  const fill = (character) => {
    const { floor, oneWay } = map.legend[character] ?? {}
    return floor ? (oneWay ? '-' : '#') : character
  }
  return { ...map, collision: map.collision.map((row) => row.replace(/./g, fill)) }
}

/** Each language has its own case for a method, and its own word for infinity. */
export const inCommonWords = (message: string) =>
  message.replace(/\w+\(\)|NaN|Infinity/g, (word) => word.toLowerCase().replace('infinity', 'inf'))
