import { useEffect, useLayoutEffect } from 'react'
import { create } from 'zustand'

/** A part of the window with a selection of its own. `canvas` is an editor's main view, where it has only one. */
export const PANELS = [
  'files',
  'canvas',
  'sheet',
  'timeline',
  'preview',
  'opponent',
  'graph',
  'animations',
  'directions',
  'layers',
  'objects',
  'palette',
  'values',
  'tests',
  'tilesets',
  'terrains',
  'rules',
  'rooms',
] as const
export type PanelId = (typeof PANELS)[number]

interface Focus {
  /** The editor's own panel, whose selection the inspector shows. */
  home: PanelId
  /** The panel that was last clicked or tabbed into, until the focus goes back to the editor. */
  visited: PanelId | null
}

export const POPUPS = '[role=dialog], [role=menu], [data-radix-popper-content-wrapper]'
/** These are used on the way to doing something in a panel, so they leave the focus where it is. */
const NEUTRAL = `${POPUPS}, [role=menubar], [role=separator]`

// The page's own focus cannot tell: fields and buttons let go of it, so that the next key reaches the canvas.
const useFocus = create<Focus>(() => ({ home: 'canvas', visited: null }))

export function focusedPanel({ home, visited } = useFocus.getState()): PanelId {
  return visited ?? home
}

export function useFocusedPanel(): PanelId {
  return useFocus(focusedPanel)
}

export function focusPanel(panel: PanelId): void {
  useFocus.setState({ visited: panel })
}

export function focusEditor(): void {
  const { home, visited } = useFocus.getState()
  if (visited === null) return
  const focused = document.activeElement
  if (visited !== home && focused instanceof HTMLElement && panelAround(focused) === visited) focused.blur()
  useFocus.setState({ visited: null })
}

/** From now on, the focus goes wherever the user clicks or tabs. */
export function followFocus(): void {
  function follow({ target }: Event): void {
    // Behind a modal pop-up, a press lands on the page itself or on the backdrop.
    const isInWindow = target instanceof Element && target.closest('#root') && !target.closest(NEUTRAL)
    if (isInWindow) useFocus.setState({ visited: panelAround(target) })
  }
  window.addEventListener('pointerdown', follow, { capture: true })
  window.addEventListener('focusin', follow, { capture: true })
}

/** The attributes that make an element a panel, and outline it while it has the focus. */
export function usePanel(panel: PanelId | undefined): { 'data-panel-name'?: PanelId; 'data-focused'?: boolean } {
  const isFocused = useFocus((state) => focusedPanel(state) === panel)
  useEffect(() => (panel ? () => leaveIfGone(panel) : undefined), [panel])
  return panel ? { 'data-panel-name': panel, 'data-focused': isFocused } : {}
}

/** For an editor whose own panel is not `canvas`. */
export function useHomePanel(home: PanelId): void {
  useLayoutEffect(() => {
    useFocus.setState({ home })
    return () => useFocus.setState({ home: 'canvas' })
  }, [home])
}

function panelAround(element: Element): PanelId | null {
  const name = element.closest<HTMLElement>('[data-panel-name]')?.dataset.panelName
  return PANELS.find((panel) => panel === name) ?? null
}

function leaveIfGone(panel: PanelId): void {
  const isGone = !document.querySelector(`[data-panel-name=${panel}]`)
  if (isGone && useFocus.getState().visited === panel) focusEditor()
}
