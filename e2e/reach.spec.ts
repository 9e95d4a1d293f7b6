import { levelOf } from '#testing/maps/levels'
import { expect, test } from './app'
import { framefall } from './cli'
import { MapCanvas } from './mapCanvas'

const GREEN = [0x5f, 0xe3, 0x9a]
const LEDGE = [
  '..............',
  '............G.',
  '............##',
  '..............',
  '..............',
  '........###...',
  '..............',
  '.S............',
  '##############',
]

test('a ledge raised out of reach shows in the overlay and fails the check, until it is undone', async ({
  launch,
  folder,
}) => {
  const canvas = await MapCanvas.open(launch, `${folder}/ledge.map.json`, levelOf(LEDGE))
  const { app } = canvas
  const legend = app.page.getByRole('region', { name: 'Reach' })
  const isGreen = async (column: number, row: number) => {
    const { data } = await canvas.picture({ x: column * 16, y: row * 16 - 1, width: 16, height: 2 }, 'guides')
    return data.some((_, at) => at % 4 === 0 && GREEN.every((value, channel) => data[at + channel] === value))
  }
  await app.button('Show reach').click()
  await expect(legend).toContainText('3 of 3 surfaces reachable')
  await expect.poll(() => isGreen(9, 5)).toBe(true)
  expect(framefall('check', canvas.file).status).toBe(0)

  await app.press('C')
  await canvas.hover(8, 4)
  await legend.getByRole('status').evaluate((status) => {
    new MutationObserver(() => (status.dataset.first ??= status.textContent)).observe(status, {
      childList: true,
      characterData: true,
      subtree: true,
    })
  })
  await canvas.drag([
    [8, 4],
    [10, 4],
  ])
  await expect(legend).toContainText('1 of 3 surfaces reachable')
  await expect(legend.getByRole('status')).toHaveAttribute('data-first', 'Searching for routes…')
  await expect(legend).toContainText('Goal “door0”: no route found')
  await expect.poll(() => isGreen(12, 2)).toBe(false)
  await app.save()
  expect(framefall('check', canvas.file)).toEqual({ status: 1, output: expect.stringContaining('door0') })

  await app.press('Mod+Z')
  await expect(legend).toContainText('Goal “door0”: reached in')
  await app.button('Watch a route').click()
  await canvas.drag([[13, 2]])
  await expect(app.status).toHaveText(/^The route ended with the feet at \((19[2-9]|2[01]\d), 32\)/)
})

test('the legend asks for a spawn, and the View menu takes it away', async ({ launch, folder }) => {
  const { app } = await MapCanvas.open(launch, `${folder}/bare.map.json`, levelOf(['....', '####']))
  const legend = app.page.getByRole('region', { name: 'Reach' })
  await app.press('Shift+R')
  await expect(legend).toContainText('This map has no spawn')
  await app.page.getByRole('menubar').getByRole('menuitem', { name: 'View', exact: true }).click()
  await app.page.getByRole('menu').getByText('Show reach').click()
  await expect(legend).toBeHidden()
})
