import { Component, type ReactNode } from 'react'
import { causeOf } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { useTabs } from '../documents/tabs'
import { Button } from '../ui/Button'
import css from './App.module.css'

interface State {
  cause: string | null
}

/** A fault in a panel must leave the menus standing, so that the work can still be undone and saved. */
export class CrashGuard extends Component<{ children: ReactNode }, State> {
  override state: State = { cause: null }

  #stops: (() => void)[] = []

  static getDerivedStateFromError(error: unknown): State {
    return { cause: causeOf(error) }
  }

  /** Tries again after an undo or a change of tab, either of which may remove the cause. */
  override componentDidCatch(): void {
    this.#stopListening()
    const { active } = useTabs.getState()
    this.#stops = [useTabs, ...(active ? [active.store] : [])].map((store) => store.subscribe(this.#tryAgain))
  }

  override componentWillUnmount(): void {
    this.#stopListening()
  }

  override render(): ReactNode {
    const { cause } = this.state
    if (cause === null) return this.props.children
    return (
      <div role="alert" className={css.crash}>
        <p>{t('files.unexpected', { cause })}</p>
        <p>{t('app.workIsSafe')}</p>
        <Button onClick={this.#tryAgain}>{t('app.tryAgain')}</Button>
      </div>
    )
  }

  readonly #tryAgain = (): void => {
    this.#stopListening()
    this.setState({ cause: null })
  }

  #stopListening(): void {
    for (const stop of this.#stops.splice(0)) stop()
  }
}
