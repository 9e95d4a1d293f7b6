import { inCommonWords } from './script'

// What a driver reads is a value a line, so that it needs no JSON library. A list starts with its length.

const list = (items = [], each = (item) => item) => [items.length, items.map(each)]
const maybe = (value) => list(value === undefined ? [] : [value])

const pose = ({ image, boxes, sockets }) => [
  image,
  list(boxes, ({ name, x, y, width, height }) => [name, x, y, width, height]),
  list(sockets, ({ name, x, y, angle }) => [name, x, y, angle]),
]

const animation = ({ name, mode = 'once', reverse = false, speed = 1, durations, notifies, directions }) => [
  [name, mode, reverse, speed, list(durations)],
  list(notifies, (notify) => [notify.name, notify.frame, maybe(notify.lastFrame)]),
  list(directions, (direction) => [direction.name, maybe(direction.angle), list(direction.frames, pose)]),
]

const header = ({ format, version, name }) => [format, version, name]

const ARGUMENTS = {
  sprite: (sprite) => [header(sprite), list(sprite.images, ({ x }) => x), list(sprite.animations, animation)],
  on: (type, skips, times, reaction) => [type, skips, times, list(reaction, command)],
  map: ({ tileWidth, tileHeight, originColumn = 0, originRow = 0, legend = {}, ...map }, slopesAsFullTiles = false) => [
    [header(map), tileWidth, tileHeight, originColumn, originRow, list(map.collision)],
    list(Object.entries(legend), ([key, entry]) => [
      key,
      !!entry.oneWay,
      !!entry.ladder,
      !!entry.hazard,
      list(entry.floor),
    ]),
    slopesAsFullTiles,
  ],
}

function command([name, ...values]) {
  return [name, ARGUMENTS[name]?.(...values) ?? values.map((value) => (Array.isArray(value) ? list(value) : value))]
}

/** A number goes as its 64 bits, which no parser can round. */
export function encodeScripts(scripts) {
  const number = new Float64Array(1)
  const bits = new BigInt64Array(number.buffer)
  const lines = list(scripts, (script) => list(script, command))
    .flat(Infinity)
    .map((value) => {
      if (typeof value === 'string') return value
      number[0] = value
      return bits[0]
    })
  return `${lines.join('\n')}\n`
}

/** A tab ends each field, `#` starts a number, and an empty line ends each script's rows. */
export function decodeRows(output: string) {
  const scripts = [[]]
  for (const line of output.split(/\r?\n/).slice(0, -1)) {
    const fields = line.split('\t').slice(0, -1)
    if (fields.length === 0) scripts.push([])
    else if (fields[0] === 'error') scripts.at(-1).push(fields.map(inCommonWords))
    else scripts.at(-1).push(fields.map((field) => (field.startsWith('#') ? Number(field.slice(1)) + 0 : field)))
  }
  return scripts.slice(0, -1)
}
