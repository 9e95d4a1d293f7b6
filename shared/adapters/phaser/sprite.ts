import Phaser from 'phaser'
import { checkFormat } from '../../runtime/checks.js'
import { Animator, type BoxData, type ImageData, type SocketData, type SpriteData } from '../../runtime/index.js'
import { placeBox, placeSocket, type Transform } from '../placeMarks.js'
import { loaded, loadWithImages, type Loaded } from './loading.js'

type Render = (renderer: unknown, sprite: FramefallSprite, ...rest: unknown[]) => void

/** Queues an exported `NAME.json` and its pages. Call it in `preload`. */
export function loadSprite(scene: Phaser.Scene, key: string, url: string): void {
  loadWithImages<SpriteData>(scene, key, url, (json) =>
    checkFormat<SpriteData>(json, 'framefall.sprite').pages.map(({ image }) => image),
  )
}

/** An image that shows what its animator plays, with the pivot at `x` and `y`. It adds itself to the scene. */
export class FramefallSprite extends Phaser.GameObjects.Image {
  /** Runs on the scene's time, while the sprite is active. */
  readonly animator: Animator
  readonly #sprite: Loaded<SpriteData>
  #shown: ImageData | undefined

  constructor(scene: Phaser.Scene, x: number, y: number, key: string) {
    const sprite = loaded<SpriteData>(scene, key, 'loadSprite')
    super(scene, x, y, '__DEFAULT')
    this.animator = new Animator(sprite.data)
    this.#sprite = sprite
    this.#showPose()
    scene.add.existing(this)
  }

  play(name: string, options?: { restart?: boolean }): this {
    this.animator.play(name, options)
    this.#showPose()
    return this
  }

  /** In the world, if the pose has it. Inside a listener, the pose is the event's own. */
  socket(name: string): SocketData | undefined {
    const socket = this.animator.socket(name)
    return socket && placeSocket(socket, this.#toWorld())
  }

  /** The pose's boxes, in the world. */
  boxes(): BoxData[] {
    const toWorld = this.#toWorld()
    return this.animator.boxes.map((box) => placeBox(box, toWorld))
  }

  preUpdate(_timeMs: number, deltaMs: number): void {
    this.animator.update(deltaMs)
    this.#showPose()
  }

  override addedToScene(): void {
    this.addToUpdateList()
  }

  override removedFromScene(): void {
    this.removeFromUpdateList()
  }

  /** Open ranges end first, while their listeners can still use the sprite. */
  override destroy(fromScene?: boolean): void {
    this.animator.paused = true
    this.animator.stop()
    super.destroy(fromScene)
  }

  #showPose(): void {
    // A listener may have destroyed it.
    if (!this.scene) return
    const { pose, image } = this.animator
    if (image !== this.#shown) {
      const { data, textureKeys } = this.#sprite
      const page = this.scene.textures.get(textureKeys.get(data.pages[image.page]?.image ?? '') ?? '__MISSING')
      this.setFrame(frameOf(page, `${data.name}/${pose.image}`, image), true, false)
      this.#shown = image
    }
    this.setOrigin(pose.pivot[0] / image.sourceWidth, pose.pivot[1] / image.sourceHeight)
  }

  #toWorld(): Transform {
    return this.getWorldTransformMatrix().scale(this.flipX ? -1 : 1, this.flipY ? -1 : 1)
  }

  // `flipX` belongs to the game, so a mirrored pose borrows it only while it is being drawn.
  static {
    for (const method of ['renderWebGL', 'renderCanvas']) {
      const render: Render = Reflect.get(Phaser.GameObjects.Image.prototype, method)
      const renderPose: Render = (renderer, sprite, ...rest) => {
        const { flipX, animator } = sprite
        sprite.#showPose()
        if (animator.flipX !== (animator.pose.flipX ?? false)) sprite.flipX = !flipX
        render.call(sprite, renderer, sprite, ...rest)
        sprite.flipX = flipX
      }
      Reflect.set(this.prototype, method, renderPose)
    }
  }
}

/** Cut once, and shared by every sprite that shows it. */
function frameOf(page: Phaser.Textures.Texture, name: string, image: ImageData): Phaser.Textures.Frame {
  const { x, y, width, height, offsetX, offsetY, sourceWidth, sourceHeight } = image
  const frame = page.add(name, 0, x, y, width, height)
  if (!frame) return page.get(name)
  // Without this, Phaser flips about the frame's middle.
  frame.customPivot = true
  return frame.setTrim(sourceWidth, sourceHeight, offsetX, offsetY, width, height)
}
