import { t, type MessageKey } from '#shared/messages/translate'
import { Button } from './Button'
import { Dialog, showDialog } from './Dialog'

interface Question<Choice> {
  title: string
  text: string
  /** The last one is the default. */
  choices: Choice[]
}

/** Resolves to null when the user cancels. */
export function ask<Choice extends MessageKey>({ title, text, choices }: Question<Choice>): Promise<Choice | null> {
  return new Promise((resolve) => {
    showDialog((close) => {
      function answer(choice: Choice | null): void {
        close()
        resolve(choice)
      }
      const buttons = choices.map((choice) => {
        const emphasis = choice === choices.at(-1) && ({ look: 'primary', 'data-default': true } as const)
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
  })
}
