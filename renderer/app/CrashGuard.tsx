import { Component, type ReactNode } from 'react'
import { t } from '#shared/messages/translate'
import { causeOf } from '#shared/problems'
import { Button } from '../ui/Button'
import css from './App.module.css'

interface State {
  cause: string | null
}

/** A fault in a panel must leave the menus standing, so that the work can still be undone and saved. */
export class CrashGuard extends Component<{ children: ReactNode }, State> {
  override state: State = { cause: null }

  static getDerivedStateFromError(error: unknown): State {
    return { cause: causeOf(error) }
  }

  override render(): ReactNode {
    const { cause } = this.state
    if (cause === null) return this.props.children
    return (
      <div role="alert" className={css.crash}>
        <p>{t('files.unexpected', { cause })}</p>
        <p>{t('app.workIsSafe')}</p>
        <Button onClick={() => this.setState({ cause: null })}>{t('app.tryAgain')}</Button>
      </div>
    )
  }
}
