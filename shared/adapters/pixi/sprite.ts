import { Assets, Container, type DestroyOptions, type Matrix, Rectangle, Sprite, Texture, Ticker } from 'pixi.js'
import { checkFormat } from '../../runtime/checks.js'
import {
  Animator,
  type BoxData,
  type ImageData,
  type LoadedSprite,
  type SocketData,
  type SpriteData,
} from '../../runtime/index.js'
import { placeBox, placeSocket } from '../placeMarks.js'
import { loadTexture } from './loadTexture.js'
import { tickWhileAlive } from './tickWhileAlive.js'

/** Loads an exported `NAME.json` and its pages, through PixiJS's `Assets`. */
export async function loadSprite(url: string): Promise<LoadedSprite<Texture>> {
  const data = checkFormat<SpriteData>(await Assets.load(url), 'framefall.sprite')
  return { data, textures: await Promise.all(data.pages.map(({ image }) => loadTexture(url, image))) }
}

/** A container that shows what its animator plays, with the pivot at `x` and `y`. */
export class FramefallSprite extends Container {
  /** Runs on the ticker's time. */
  readonly animator: Animator
  readonly #pages: Texture[]
  readonly #picture = new Sprite()

  constructor({ data, textures }: LoadedSprite<Texture>, ticker: Ticker = Ticker.shared) {
    super()
    this.animator = new Animator(data)
    this.#pages = textures
    this.#showPose()
    this.addChild(this.#picture)
    // The game may turn the animator between the tick and the drawing.
    this.#picture.onRender = () => this.#showPose()
    tickWhileAlive(this, ticker, (deltaMs) => {
      this.animator.update(deltaMs)
      this.#showPose()
    })
  }

  /** Mirrors the picture, the boxes and the sockets about the pivot. */
  get flipX(): boolean {
    return this.animator.flipX
  }

  set flipX(flipX: boolean) {
    this.animator.flipX = flipX
  }

  play(name: string, options?: { restart?: boolean }): this {
    this.animator.play(name, options)
    this.#showPose()
    return this
  }

  /** In the coordinates of `space`, if the pose has it. Inside a listener, the pose is the event's own. */
  socket(name: string, space = this.parent): SocketData | undefined {
    const socket = this.animator.socket(name)
    return socket && placeSocket(socket, this.#transformTo(space))
  }

  /** The pose's boxes, in the coordinates of `space`. */
  boxes(space = this.parent): BoxData[] {
    const transform = this.#transformTo(space)
    return this.animator.boxes.map((box) => placeBox(box, transform))
  }

  /** Open ranges end first, while their listeners can still use the sprite. The pages stay loaded for other sprites. */
  override destroy(options?: DestroyOptions): void {
    this.animator.paused = true
    this.animator.stop()
    this.#picture.destroy()
    super.destroy(options)
  }

  #showPose(): void {
    // A listener may have destroyed it.
    if (this.destroyed) return
    const { pose, image, flipX } = this.animator
    this.#picture.texture = textureOf(image, this.#pages)
    this.#picture.pivot.set(pose.pivot[0], pose.pivot[1])
    this.#picture.scale.x = flipX === (pose.flipX ?? false) ? 1 : -1
  }

  #transformTo(space: Container | null): Matrix {
    this.updateLocalTransform()
    if (space === this.parent) return this.localTransform
    return space ? space.getGlobalTransform().invert().append(this.getGlobalTransform()) : this.getGlobalTransform()
  }
}

const texturesByPage = new WeakMap<Texture, WeakMap<ImageData, Texture>>()

/** Cut once, and shared by every sprite that shows it. */
function textureOf(image: ImageData, pages: Texture[]): Texture {
  const page = pages[image.page]
  if (!page) throw new RangeError(`The sprite's page ${image.page} is not among its textures.`)
  const known = texturesByPage.get(page)?.get(image)
  if (known) return known
  const { x, y, width, height, offsetX, offsetY, sourceWidth, sourceHeight } = image
  const texture = new Texture({
    source: page.source,
    frame: new Rectangle(x, y, width, height),
    orig: new Rectangle(0, 0, sourceWidth, sourceHeight),
    trim: new Rectangle(offsetX, offsetY, width, height),
  })
  texturesByPage.set(page, (texturesByPage.get(page) ?? new WeakMap<ImageData, Texture>()).set(image, texture))
  return texture
}
