import { create } from 'zustand'

/** What the status bar says about the viewport under the pointer. */
export const useReadout = create<{ position: string; zoom: number | null }>(() => ({ position: '', zoom: null }))
