import { SIGNATURE } from '../../host/host'
import type { Annotations } from '../../runtime/mapData'
import { json, string } from './values'

/** Values as `values.ts` spells them. One that is false or undefined is left at Godot's default. */
export type Properties = Record<string, string | false | undefined>

export const NEAREST_FILTER = '1'

export const SIGNATURE_LINE = `; ${SIGNATURE} The next export replaces it.`

/** The text of a `.tscn`. A node is known by its path, and the root's is `.`. */
export class Scene {
  readonly #files = new Map<string, number>()
  readonly #resources = new Map<string, number>()
  /** Each is written late, so that it can name a resource that is not complete when the node is added. */
  readonly #nodes: (() => string)[] = []
  /** Each path that is taken, with the last number that made another of it. */
  readonly #paths = new Map<string, number>()

  constructor(name: string, properties: Properties | ((scene: Scene) => Properties)) {
    const own = typeof properties === 'function' ? properties(this) : properties
    this.#nodes.push(() => section(`node name=${string(nodeName(name))} type="Node2D"`, own))
  }

  /** A relative path is from the scene's file, so the export may lie anywhere in a project. */
  file(type: string, path: string): string {
    return `ExtResource("${numberIn(this.#files, `ext_resource type="${type}" path=${string(path)}`)}")`
  }

  /** Equal resources are written once. */
  resource(type: string, properties: Properties): string {
    return `SubResource("${numberIn(this.#resources, section(`sub_resource type="${type}" id`, properties))}")`
  }

  script(source: string): string {
    return this.resource('GDScript', { 'script/source': string(source) })
  }

  /** Sets a path aside for a node that is to be added, with as much of that name as Godot allows. */
  pathFor(parent: string, name: string): string {
    const wanted = (parent === '.' ? '' : `${parent}/`) + nodeName(name)
    let [path, number] = [wanted, this.#paths.get(wanted) ?? 1]
    while (this.#paths.has(path)) path = `${wanted} ${++number}`
    this.#paths.set(path, 1).set(wanted, number)
    return path
  }

  /** `heading` is what its section says after its name and parent, such as `type="Node2D"`. */
  add(path: string, heading: string, properties: Properties | (() => Properties)): string {
    const cut = path.lastIndexOf('/')
    const place = `name=${string(path.slice(cut + 1))} parent=${string(cut < 0 ? '.' : path.slice(0, cut))}`
    const late = typeof properties === 'function' ? properties : () => properties
    this.#nodes.push(() => section(`node ${place} ${heading}`.trim(), late()))
    return path
  }

  addChild(parent: string, name: string, type: string, properties: Properties): string {
    return this.add(this.pathFor(parent, name), `type="${type}"`, properties)
  }

  text(signatureLine = SIGNATURE_LINE): string {
    const nodes = this.#nodes.map((write) => write())
    const files = Array.from(this.#files, ([heading, id]) => `[${heading} id="${id}"]`)
    const resources = Array.from(this.#resources, ([text, id]) => text.replace(' id]', ` id="${id}"]`))
    return `${['[gd_scene format=4]', signatureLine, ...files, ...resources, ...nodes].join('\n\n')}\n`
  }
}

export function section(heading: string, properties: Properties): string {
  const lines = Object.entries(properties).flatMap(([key, value]) => (value ? `${key} = ${value}` : []))
  return [`[${heading}]`, ...lines].join('\n')
}

/** The name as the designer wrote it, since a node's may differ, with the type and the properties. */
export function metadata(name: string, { class: type, properties }: Annotations): Properties {
  return {
    'metadata/name': string(name),
    'metadata/type': string(type ?? ''),
    'metadata/properties': json(properties ?? {}),
  }
}

function nodeName(name: string): string {
  return name.replace(/[.:@/"%\p{Cc}\p{Cs}]/gu, '_') || '_'
}

function numberIn(numbers: Map<string, number>, key: string): number {
  const number = numbers.get(key) ?? numbers.size + 1
  numbers.set(key, number)
  return number
}
