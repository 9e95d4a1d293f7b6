import { X } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useEffect, useRef, type JSX, type ReactNode } from 'react'
import { create } from 'zustand'
import { t, type MessageKey } from '#shared/messages/translate'
import { Button } from './Button'
import css from './popup.module.css'

interface Props {
  title: string
  onClose: () => void
  /** Shown after a Cancel button. */
  buttons?: ReactNode
  /** The default button, which closes the dialog and then runs. */
  accept?: { label: string; disabled?: boolean; run: () => void }
  /** With room for a picture beside the fields. */
  wide?: boolean
  /** Takes most of the window, and gives its one child all of the room. */
  full?: boolean
  /** Has a button in its corner, for one with nothing to accept or cancel. */
  closable?: boolean
  children: ReactNode
}

const useOpenDialog = create<{ dialog: ReactNode; onReplaced?: () => void }>(() => ({ dialog: null }))

/** Shows one dialog in place of any other. */
export function showDialog(render: (close: () => void) => ReactNode, onReplaced?: () => void): void {
  useOpenDialog.getState().onReplaced?.()
  const close = (): void => useOpenDialog.setState({ dialog: null, onReplaced: undefined })
  useOpenDialog.setState({ dialog: render(close), onReplaced })
}

export function DialogOutlet(): ReactNode {
  return useOpenDialog((state) => state.dialog)
}

export function Dialog(props: Props): JSX.Element {
  const { title, onClose, buttons, accept, wide = false, full = false, closable = false, children } = props
  const element = useRef<HTMLDivElement>(null)
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => takeStrayKey(element.current, event)
    window.addEventListener('keydown', listener, { capture: true })
    return () => window.removeEventListener('keydown', listener, { capture: true })
  }, [])
  // One that opened while its content was being read had nothing to give the focus to.
  const canAccept = accept !== undefined
  useEffect(() => {
    if (canAccept && document.activeElement === element.current) defaultIn(element.current)?.focus()
  }, [canAccept])
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={css.backdrop} />
        <Radix.Content
          ref={element}
          className={css.dialog}
          data-wide={wide}
          data-full={full}
          aria-describedby={undefined}
          onOpenAutoFocus={focusDefault}
          onEscapeKeyDown={leaveToField}
        >
          <Radix.Title>{title}</Radix.Title>
          {children}
          {closable && (
            <Button variant="quiet" icon={X} aria-label={t('app.close')} className={css.close} onClick={onClose} />
          )}
          {(buttons || accept) && (
            <div className={css.buttons}>
              <Button onClick={onClose}>{t('app.cancel')}</Button>
              {buttons}
              {accept && (
                <Button
                  variant="primary"
                  data-default
                  disabled={accept.disabled}
                  onClick={() => {
                    onClose()
                    accept.run()
                  }}
                >
                  {accept.label}
                </Button>
              )}
            </div>
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  )
}

/** An element marked `data-default` takes the focus, so that Enter accepts the dialog as it stands. */
function defaultIn(dialog: EventTarget | null): HTMLElement | null {
  return dialog instanceof HTMLElement ? dialog.querySelector('[data-default]:enabled') : null
}

function focusDefault(event: Event): void {
  const preferred = defaultIn(event.target)
  if (!preferred) return
  event.preventDefault()
  preferred.focus()
}

/** A field that commits lets go of the focus, and the next key must not become a shortcut of the document behind. */
function takeStrayKey(dialog: HTMLElement | null, { key, repeat }: KeyboardEvent): void {
  // Tab goes on from where the focus was.
  if (document.activeElement !== document.body || key === 'Tab' || key === 'Shift') return
  const taker = key === 'Enter' && !repeat ? (defaultIn(dialog) ?? dialog) : dialog
  taker?.focus()
}

/** Escape takes back what is being typed before it closes anything. */
function leaveToField(event: KeyboardEvent): void {
  if (event.target instanceof HTMLElement && event.target.dataset.typing === 'true') event.preventDefault()
}

interface Question<Choice> {
  title: string
  text: string
  /** The last one is the default. */
  choices: Choice[]
}

/** Shows a dialog until it calls `answer`. Resolves to null if another dialog takes its place. */
export function askWith<Answer>(
  render: (answer: (answer: Answer | null) => void) => ReactNode,
): Promise<Answer | null> {
  return new Promise((resolve) => {
    showDialog(
      (close) =>
        render((answer) => {
          close()
          resolve(answer)
        }),
      () => resolve(null),
    )
  })
}

/** Resolves to null when the user cancels. */
export function ask<Choice extends MessageKey>({ title, text, choices }: Question<Choice>): Promise<Choice | null> {
  return askWith<Choice>((answer) => {
    const buttons = choices.map((choice) => {
      const emphasis = choice === choices.at(-1) && ({ variant: 'primary', 'data-default': true } as const)
      return (
        <Button key={choice} {...emphasis} onClick={() => answer(choice)}>
          {t(choice)}
        </Button>
      )
    })
    return (
      <Dialog title={title} onClose={() => answer(null)} buttons={buttons}>
        <p>{text}</p>
      </Dialog>
    )
  })
}
