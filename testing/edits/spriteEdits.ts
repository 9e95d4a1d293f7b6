import { uniqueName } from '#shared/base/names'
import { withTargets } from '#shared/document/exportTarget'
import { ALIGNMENTS } from '#shared/imaging/alignment'
import type { RgbaImage } from '#shared/imaging/image'
import { sliceByGrid } from '#shared/imaging/slicing/slicing'
import { boxRunsOf } from '#shared/sprite/boxRuns'
import { createAnimation } from '#shared/sprite/create'
import * as animationEdits from '#shared/sprite/edits/animations'
import { setPlayback, setTotalTime } from '#shared/sprite/edits/animations'
import * as boxRuns from '#shared/sprite/edits/boxRuns'
import { addComboTest, removeComboTest } from '#shared/sprite/edits/combos'
import * as items from '#shared/sprite/edits/copyItems'
import { attach, setBehind, shipAttachment } from '#shared/sprite/edits/attachments'
import * as directions from '#shared/sprite/edits/directions'
import { copyFrames, pasteFrames } from '#shared/sprite/edits/frameClipboard'
import { changeHitData, setBoxRole } from '#shared/sprite/edits/hits'
import * as motion from '#shared/sprite/edits/motion'
import * as notifies from '#shared/sprite/edits/notifies'
import * as poseEdits from '#shared/sprite/edits/poses'
import { renameBox } from '#shared/sprite/edits/renameBox'
import { reskin } from '#shared/sprite/edits/reskin'
import { adoptDirections, appendSlices, showSlices } from '#shared/sprite/edits/showSlices'
import * as slices from '#shared/sprite/edits/slices'
import { reslice, setColorKey } from '#shared/sprite/edits/slices'
import { splitFrame } from '#shared/sprite/edits/splitFrame'
import { rolesOf } from '#shared/sprite/hitData'
import type { Sprite } from '#shared/sprite/model'
import { shiftItem } from '#shared/sprite/poseItems'
import { discardOrphan, placeOrphan } from '#shared/sprite/reconcile/orphans'
import { withPayload } from '#shared/types/resolve'
import { renameInSprite } from '#shared/uses/names'
import type { Dice } from './dice'
import { graphEdits } from './graphEdits'

/** The edits that the editor could offer now, by name. `earlier` is a revision to paste from; `image` is the sheet's. */
export function spriteEdits(dice: Dice, s: Sprite, earlier: Sprite, image: RgbaImage) {
  const [direction, step] = [dice.pick(s.directions).id, dice.pick([1, -1])]
  const sheet = { source: s.sources.find(({ kind }) => kind === 'sheet'), image }
  const cut = dice.ids(s.slices.filter(({ source }) => source === sheet.source.id))
  const grid = { width: dice.int(4, 16), height: 8, margin: { x: 0, y: 0 }, spacing: { x: 0, y: 0 } }
  const [socket, other] = [dice.pick(['hit', 'left']), `/game/${dice.pick(['sword', 'fx/spark'])}.sprite.json`]
  const always = {
    addAnimation: () => animationEdits.addAnimation(s, createAnimation({ id: dice.id(), name: dice.name() })),
    addDirection: () => directions.addDirection(s, { name: dice.name() }),
    adoptDirections: () => adoptDirections(s, [{ name: dice.name(), angle: 90 }]),
    renameDirection: () =>
      directions.renameDirection(
        s,
        direction,
        uniqueName(
          dice.name(),
          s.directions.map(({ name }) => name),
        ),
      ),
    setDirectionAngle: () => directions.setDirectionAngle(s, direction, dice.maybe(dice.int(-8, 8) * 45)),
    setDirectionAngles: () =>
      directions.setDirectionAngles(
        s,
        s.directions.map(() => dice.int(0, 359)),
      ),
    setMirrorOf: () => directions.setMirrorOf(s, direction, dice.pick(directions.possibleOriginals(s, direction))?.id),
    addMirroredDirection: () => directions.addMirroredDirection(s, direction),
    completeWays: () => directions.completeWays(s, dice.pick([2, 4])),
    moveDirection: () => directions.moveDirection(s, direction, step),
    removeDirection: () => directions.removeDirection(s, direction),
    setSpritePivot: () => poseEdits.setSpritePivot(s, dice.maybe(dice.point())),
    renameNotifyEverywhere: () => renameInSprite(s, 'notify', dice.name(), dice.name()),
    attach: () => attach(s, socket, dice.maybe({ file: other, ...dice.pick([{ ships: true }, { behind: true }]) })),
    shipAttachment: () => shipAttachment(s, socket),
    withTargets: () => withTargets(s, dice.targets('/game/assets')),
    reskin: () => reskin(s, earlier).sprite,
    putSlice: () => slices.putSlice(s, sheet, { id: dice.maybe(cut[0]) ?? dice.id(), ...dice.rect() }),
    moveSlices: () => slices.moveSlices(s, sheet, cut, dice.point(4)),
    mergeSlices: () => slices.mergeSlices(s, sheet, cut.slice(0, 2)),
    removeSlices: () => slices.removeSlices(s, dice.ids(s.slices).slice(0, 1)),
    reslice: () => reslice(s, sheet, sliceByGrid(image, grid)).sprite,
    setColorKey: () => setColorKey(s, sheet, dice.maybe('#00ff00')),
  }
  const animation = dice.pick(s.animations)
  if (!animation) return always

  const { id } = animation
  const [picked, notified] = [dice.ids(animation.frames), dice.ids(animation.notifies)]
  const [gap, lane] = [dice.int(0, animation.frames.length), { direction, slices: dice.ids(s.slices).slice(0, 4) }]
  const copied = dice.pick(earlier.animations)
  const onAnimation = {
    ...graphEdits(dice, s, id),
    setPlayback: () => setPlayback(s, id, { mode: dice.pick(['once', 'loop', 'pingpong']), reverse: dice.flag() }),
    setTotalTime: () => setTotalTime(s, id, dice.int(0, 2000)),
    setTotalTicks: () => animationEdits.setTotalTicks(s, id, dice.int(0, 90)),
    setEachFrameDuration: () => animationEdits.setEachFrameDuration(s, id, dice.int(1, 200)),
    renameAnimation: () => animationEdits.renameAnimation(s, id, dice.name()),
    nameNewAnimation: () => animationEdits.nameNewAnimation(s, id, dice.name()),
    duplicateAnimation: () => animationEdits.duplicateAnimation(s, id, dice.id()),
    removeAnimation: () => animationEdits.removeAnimation(s, id),
    moveAnimation: () => animationEdits.moveAnimation(s, id, dice.int(0, s.animations.length)),
    addComboTest: () =>
      addComboTest(s, { id: dice.id(), moves: [id, ...dice.ids(s.animations)], distance: dice.int(0, 60) }),
    removeComboTest: () => removeComboTest(s, dice.pick(s.combos ?? [])?.id ?? ''),
    showSlices: () => showSlices(s, id, lane),
    appendSlices: () => appendSlices(s, id, lane),
    pasteFrames: () => (copied ? pasteFrames(s, id, gap, copyFrames(earlier, copied, dice.ids(copied.frames))) : s),
  }
  const frame = dice.pick(animation.frames)?.id
  if (!frame) return { ...always, ...onAnimation }

  const target = { animation: id, direction, frames: picked }
  const item = dice.pick(poseEdits.shownPoseItems(s, target).flatMap((shown) => [...shown.keys()])) ?? ''
  const shape = dice.flag() ? { ...dice.rect(), payload: dice.maybe(dice.payload()) } : { ...dice.point(), angle: 30 }
  const boxName = dice.pick([...rolesOf(s).keys()]) ?? ''
  const stray = dice.pick(s.strays ?? [])?.id ?? ''
  const images = new Map(s.slices.map((slice) => [slice.id, image]))
  return {
    ...always,
    ...onAnimation,
    setFrameDurations: () => animationEdits.setFrameDurations(s, id, picked, dice.maybe(dice.int(0, 900) / 7)),
    moveFrames: () => animationEdits.moveFrames(s, id, picked, gap),
    removeFrames: () => animationEdits.removeFrames(s, id, picked),
    duplicateFrames: () => animationEdits.duplicateFrames(s, id, picked),
    splitFrame: () => splitFrame(s, id, frame, dice.int(0, 90)),
    addNotifies: () => notifies.addNotifies(s, id, [{ id: dice.id(), name: dice.name(), frame }]),
    removeNotifies: () => notifies.removeNotifies(s, id, notified),
    renameNotifies: () => notifies.renameNotifies(s, id, notified, dice.name()),
    updateNotifies: () =>
      notifies.updateNotifies(s, id, notified, (each) => withPayload(each, dice.maybe(dice.payload()) ?? {})),
    setSoundOrEffect: () =>
      notifies.setSoundOrEffect(s, id, notified, {
        sound: dice.maybe(`/game/${dice.int(0, 2)}.wav`),
        effect: dice.maybe({ file: other, animation: dice.name(), socket }),
      }),
    setBehind: () => setBehind(s, target, item, socket, dice.flag()),
    setNotifyKind: () => notifies.setNotifyKind(s, id, notified, dice.pick(['marker', 'range'])),
    shiftNotifies: () => notifies.shiftNotifies(s, id, notified, dice.int(-3, 3)),
    setRangeEnd: () => notifies.setRangeEnd(s, id, notified, dice.pick(['first', 'last']), gap),
    reorderNotify: () => notifies.reorderNotify(s, id, notified[0], step),
    addPoseItem: () => poseEdits.addPoseItem(s, target, { id: dice.id(), name: dice.name(), ...shape }),
    changePoseItem: () => poseEdits.changePoseItem(s, target, item, (old) => shiftItem(old, dice.point())),
    removePoseItem: () => poseEdits.removePoseItem(s, target, item),
    renameBox: () => renameBox(s, target, item, dice.name()),
    setBoxRole: () => setBoxRole(s, boxName, dice.pick(['hit', 'hit', 'hurt', undefined])),
    changeHitData: () => changeHitData(s, id, boxName, (each) => withPayload(each, dice.maybe(dice.payload()) ?? {})),
    ...boxEdits(dice, s, { ...target, frames: [frame] }),
    addMotion: () => motion.addMotion(s, target, dice.point()),
    spreadMotion: () => motion.spreadMotion(s, target, { x: dice.int(-1, 9) }),
    copyMotionToDirections: () => motion.copyMotionToDirections(motion.addMotion(s, target, dice.point()), target),
    setFramePivots: () => poseEdits.setFramePivots(s, target, () => dice.maybe(dice.point())),
    nudgeFrames: () => poseEdits.nudgeFrames(s, target, dice.point(2)),
    alignFrames: () => poseEdits.alignFrames(s, target, dice.pick(ALIGNMENTS), images),
    placeOrphan: () => placeOrphan(s, stray, id, frame),
    discardOrphan: () => discardOrphan(s, stray),
  }
}

/** Few frames have a box by chance, so each of these draws one first. */
function boxEdits(dice: Dice, before: Sprite, target: poseEdits.PoseTarget) {
  const name = dice.name()
  const s = poseEdits.addPoseItem(before, target, { id: dice.id(), name, ...dice.rect() })
  const whole = poseEdits.wholeTarget(s, target)
  const run = boxRunsOf([...poseEdits.targetPoses(s, whole).poses.values()]).get(name)?.[0]
  if (!run) return {}
  return {
    pasteCopiedItems: () => items.pasteCopiedItems(s, whole, items.copyItems(s, dice.pick([target, whole]))),
    copyItemsToDirections: () => items.copyItemsToDirections(s, target),
    fillWithCopy: () => items.fillWithCopy(s, target, items.copyItems(s, target)),
    moveBoxRun: () => boxRuns.moveBoxRun(s, target, run, dice.int(-3, 3)),
    setBoxRunEnd: () => boxRuns.setBoxRunEnd(s, target, run, dice.pick(['first', 'last']), dice.int(0, 5)),
    removeBoxRun: () => boxRuns.removeBoxRun(s, target, run),
  }
}
