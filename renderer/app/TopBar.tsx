import { Search } from 'lucide-react'
import { Menubar } from 'radix-ui'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { isInFocus, MENUS, menuTitle, perform, type MenuId } from '../actions/action'
import { ActionButton, ActionButtons } from '../actions/ActionButton'
import { MenuBarMenu } from '../actions/ActionMenu'
import { useTabs } from '../documents/tabs'
import { useExplorer } from '../explorer/view'
import { openExportPanel } from '../export/actions'
import { Button, IconButton } from '../ui/Button'
import { useFocusedPanel } from '../ui/focus'
import { describeChord } from '../ui/keys'
import css from './App.module.css'
import { redo, save, undo } from './documentActions'
import { currentActions, showCommands } from './registry'
import { TabBar } from './TabBar'

export function TopBar(): JSX.Element {
  const active = useTabs((state) => state.active)
  // Which menus have anything in them follows from these too.
  useFocusedPanel()
  useExplorer((view) => view.gridFolder)
  // The Edit menu says what its keys would do.
  const inMenu = (menu: MenuId) => () =>
    currentActions().filter((action) => action.menu === menu && (menu !== 'edit' || isInFocus(action)))

  return (
    <header className={css.top}>
      <Menubar.Root className={css.menus}>
        {MENUS.filter((menu) => inMenu(menu)().length > 0).map((menu) => (
          <MenuBarMenu key={menu} actions={inMenu(menu)}>
            <Button variant="quiet">{menuTitle(menu, active?.content.kind)}</Button>
          </MenuBarMenu>
        ))}
      </Menubar.Root>
      <TabBar />
      <IconButton
        icon={Search}
        label={t(showCommands.label)}
        shortcut={describeChord('Mod+K')}
        onClick={() => perform(showCommands)}
      />
      {active && (
        <>
          <ActionButtons actions={[undo, redo, save]} tab={active} />
          <ActionButton action={openExportPanel} tab={active} labelled />
        </>
      )}
    </header>
  )
}
