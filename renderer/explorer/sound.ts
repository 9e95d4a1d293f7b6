import { create } from 'zustand'
import { readSound } from '../documents/sounds'

/** One sound is heard at a time. */
export const useSound = create<{ playing: string | null }>(() => ({ playing: null }))

/** Of the sound that is playing. An open one keeps the sound card awake, so none outlives its sound. */
let output: AudioContext | undefined

/** Plays it once, or stops it if it is playing. */
export async function toggleSound(file: string): Promise<void> {
  const wasPlaying = useSound.getState().playing === file
  stopSound()
  if (wasPlaying) return
  const context = (output = new AudioContext())
  const finish = (): void => (output === context ? stopSound() : undefined)
  useSound.setState({ playing: file })
  try {
    const buffer = await readSound(file)
    if (output !== context) return
    const source = new AudioBufferSourceNode(context, { buffer })
    source.addEventListener('ended', finish)
    source.connect(context.destination)
    source.start()
  } catch (error) {
    finish()
    throw error
  }
}

function stopSound(): void {
  void output?.close()
  output = undefined
  useSound.setState({ playing: null })
}
