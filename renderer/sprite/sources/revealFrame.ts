import { FolderSearch } from 'lucide-react'
import { posesFacing, sliceOf } from '#shared/sprite/lookup'
import type { Action } from '../../actions/action'
import { call } from '../../bridge/call'
import { targetFrames } from '../timeline/selection'
import { currentAnimation, currentDirection, type SpriteTab } from '../view'

/** The way from a frame to the file to repaint. */
export const revealFrame: Action<SpriteTab> = {
  label: 'app.revealFrame',
  icon: FolderSearch,
  separated: true,
  enabled: (tab) => fileOfFrame(tab) !== undefined,
  async run(tab) {
    const path = fileOfFrame(tab)
    if (path !== undefined) await call('reveal', { path })
  },
}

function fileOfFrame(tab: SpriteTab): string | undefined {
  const [animation, direction, [frame]] = [currentAnimation(tab), currentDirection(tab), targetFrames(tab)]
  if (!animation || !direction || !frame) return undefined
  const pose = posesFacing(animation, direction).poses[animation.frames.indexOf(frame)]
  return pose && sliceOf(tab.content, pose.slice).picture.file
}
