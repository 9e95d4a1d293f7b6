import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { setLanguage, type Language } from '#shared/messages/translate'
import { call } from '../bridge/call'
import { showStatus } from '../notices/notices'
import { applyTheme, type Theme } from '../ui/theme'

interface Preferences {
  theme: Theme
  /** Null follows the system. */
  language: Language | null
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: 'dark', language: null }), { name: 'preferences' }),
)

export function followPreferences(): void {
  apply(usePreferences.getState())
  usePreferences.subscribe(apply)
  // The status text may be in the previous language.
  usePreferences.subscribe(() => showStatus(''))
}

function apply({ theme, language }: Preferences): void {
  const shown = language ?? (navigator.language.startsWith('ko') ? 'ko' : 'en')
  document.documentElement.lang = shown
  setLanguage(shown)
  // The main process asks some questions itself.
  void call('setLanguage', shown)
  applyTheme(theme)
}
