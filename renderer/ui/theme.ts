import { create } from 'zustand'

export type Theme = 'dark' | 'light'

const NAMES = [
  'canvas',
  'panel',
  'line',
  'text',
  'muted',
  'accent',
  'accentSoft',
  'onAccent',
  'danger',
  'caution',
  'success',
  'checkerA',
  'checkerB',
  'grid',
] as const

/** The style sheet's colours, for canvases, which cannot read CSS variables. */
export type ThemeColors = Record<(typeof NAMES)[number], string>

export const useThemeColors = create<ThemeColors>(readColors)

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme
  useThemeColors.setState(readColors())
}

function readColors(): ThemeColors {
  const style = getComputedStyle(document.documentElement)
  const variableOf = (name: string): string => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`
  return Object.fromEntries(NAMES.map((name) => [name, style.getPropertyValue(variableOf(name))])) as ThemeColors
}
