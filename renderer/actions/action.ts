import type { LucideIcon } from 'lucide-react'
import { t, type MessageKey } from '#shared/messages/translate'
import type { DocumentKind } from '#shared/project/documents'
import { attempt } from '../notices/notices'
import { focusedPanel, type PanelId } from '../ui/focus'

/** `editor` is the menu named after the open document's kind. */
export const MENUS = ['file', 'edit', 'editor', 'animation', 'layer', 'tileset', 'view', 'help'] as const
export type MenuId = (typeof MENUS)[number]

export function menuTitle(menu: MenuId, kind: DocumentKind = 'sprite'): string {
  return t(`app.menu_${menu === 'editor' ? kind : menu}`)
}

/** Something that the user can do. Menus, shortcuts, toolbars and the command palette are all made from these. */
export interface Action<Context = void> {
  label: MessageKey
  icon?: LucideIcon
  /** Without one, it is still in the command palette. */
  menu?: MenuId
  /** Starts a new group in its menu. */
  separated?: boolean
  /** Such as `Mod+Shift+Z`, `B`, `,`, `Space` or `ArrowLeft`. `Mod` is Ctrl, or Command on macOS. */
  keys?: string[]
  /** Its keys work only while one of these has the focus. For Delete, F2, Ctrl+C and their like, the default is `canvas`. */
  panels?: PanelId[]
  enabled?(context: Context): boolean
  checked?(context: Context): boolean
  run(context: Context): unknown
}

/** An action on something that may not be there, such as the current layer. It is disabled meanwhile. */
export function actionOn<Context, Subject extends object>(
  subjectOf: (context: Context) => Subject | undefined,
  parts: Omit<Action<Context>, 'run'>,
  run: (context: Context, subject: Subject) => unknown,
): Action<Context> {
  return {
    ...parts,
    enabled: (context) => subjectOf(context) !== undefined && (parts.enabled?.(context) ?? true),
    run(context) {
      const subject = subjectOf(context)
      return subject && run(context, subject)
    },
  }
}

/** They are disabled while that does not hold. */
export function onlyWhile<Context>(
  holds: (context: Context) => boolean,
  actions: Action<Context>[],
): Action<Context>[] {
  return actions.map((action) => ({
    ...action,
    enabled: (context) => holds(context) && (action.enabled?.(context) ?? true),
  }))
}

export function bind<Context>(action: Action<Context>, context: Context): Action {
  return {
    ...action,
    enabled: () => action.enabled?.(context) ?? true,
    checked: action.checked && (() => action.checked?.(context) ?? false),
    run: () => action.run(context),
  }
}

export function bindAll<Context>(actions: Action<Context>[], context: Context): Action[] {
  return actions.map((action) => bind(action, context))
}

export function isEnabled(action: Action): boolean {
  return action.enabled?.() ?? true
}

const SELECTION_KEYS = /^(Delete|Backspace|F2|Mod\+[ACDVX])$/

/** Whether its keys belong to the panel that has the focus, or to no panel at all. */
export function isInFocus({ keys = [], panels }: Pick<Action, 'keys' | 'panels'>): boolean {
  if (panels) return panels.includes(focusedPanel())
  return focusedPanel() === 'canvas' || !keys.some((key) => SELECTION_KEYS.test(key))
}

export function perform(action: Action): void {
  if (isEnabled(action)) void attempt(() => action.run())
}
