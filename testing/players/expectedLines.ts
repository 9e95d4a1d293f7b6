import { readFileSync } from 'node:fs'
import { Animator, Playthrough, TileMap } from '#shared/runtime/index'
import { join } from 'pathe'

/** What the examples print, by the TypeScript runtime. */
export function expectedLines(folder: string, isReleased = false) {
  const [sprite, level] = ['tank.json', 'cave.json'].map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')))
  const lines = []
  const tank = new Animator(sprite)
  tank.on('notify', ({ name, payload }, lateMs) => {
    const { x, y } = tank.socket('muzzle')
    if (name === 'shell') lines.push(`shell at ${x},${y}, damage ${Number(payload.damage)}, ${lateMs} ms late`)
  })
  tank.on('end', () => tank.play('idle', { restart: false }))
  tank.play('fire')
  tank.update(1000)
  const { image, pose } = tank
  lines.push(
    `draw ${sprite.pages[image.page].image} at ${image.offsetX - pose.pivot[0]},${image.offsetY - pose.pivot[1]}`,
  )
  if (isReleased) {
    const box = { x: level.spawn.x - 6, y: level.spawn.y - 24, width: 12, height: 24 }
    return [...lines, `landed at ${new TileMap(level).sweep(box, 0, 1000).y + 24}`]
  }
  return [...lines, runThrough(level)]
}

export function runThrough(level) {
  const cave = new Playthrough(level)
  for (let frame = 0; frame < 120; frame++) cave.update(1000 / 60, { move: 1, jump: frame >= 60 })
  return `ran to ${Math.floor(cave.body.x)},${Math.floor(cave.body.y)}`
}
