import { mapValues } from 'es-toolkit'
import { createInstance } from 'i18next'
import { en } from './en/index'
import { ko } from './ko/index'

export const LANGUAGES = ['en', 'ko'] as const
export type Language = (typeof LANGUAGES)[number]

type Catalog = typeof en
type Singular<Key> = Key extends `${infer Stem}_${'one' | 'other'}` ? Stem : Key

/** `area.name`: a line of `en/AREA.json`. */
export type MessageKey = { [Area in keyof Catalog]: `${Area}.${Singular<keyof Catalog[Area] & string>}` }[keyof Catalog]
export type MessageValues = Record<string, string | number | Phrase>

/** A message inside another. It is translated with it, since the thread that found a problem has no language. */
export interface Phrase {
  key: MessageKey
  values?: MessageValues
}

const i18n = createInstance()
void i18n.init({
  resources: { en: { translation: en }, ko: { translation: ko satisfies Catalog } },
  lng: 'en',
  initAsync: false,
  // The result is only ever shown as text, so escaping would corrupt users' names.
  interpolation: { escapeValue: false },
})

export function setLanguage(language: Language): void {
  void i18n.changeLanguage(language)
}

export function currentLanguage(): string {
  return i18n.language
}

/** `Japanese` for `ja`, in the interface's language. */
export function languageName(tag: string): string {
  return new Intl.DisplayNames(i18n.language, { type: 'language' }).of(tag) ?? tag
}

export function t(key: MessageKey, values: MessageValues = {}): string {
  const { count } = values
  // Korean has no plural, but one thing may still be worded differently, as a column is beside a range of them.
  return i18n.t(count === 1 ? [`${key}_one`, key] : key, {
    replace: mapValues(values, (value) => (typeof value === 'object' ? t(value.key, value.values) : value)),
    count: typeof count === 'number' ? count : undefined,
  })
}
