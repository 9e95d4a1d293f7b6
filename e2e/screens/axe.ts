import { AxeBuilder } from '@axe-core/playwright'
import { expect, type Page } from '@playwright/test'

export const POPUPS = '[role=dialog], [role=menu], [role=listbox]'

/** Judges what is in front. A theme changes nothing but colours, so only they are judged twice. */
export async function audit(page: Page, screen: string) {
  const hasPopup = (await page.locator(POPUPS).count()) > 0
  const shown = await page.locator('html').getAttribute('data-theme')
  for (const theme of [shown === 'dark' ? 'light' : 'dark', shown]) {
    await page.evaluate((name) => (document.documentElement.dataset.theme = name), theme)
    // Sending the whole library for each run would take longer than the runs.
    const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined
    // Electron cannot open the blank page that axe would otherwise use.
    const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] })
    if (hasPopup) axe.include(POPUPS)
    if (theme !== shown) axe.withRules('color-contrast')
    const found = (await axe.analyze()).violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))
    expect.soft(found, `${screen}, ${theme}`).toEqual([])
  }
}
