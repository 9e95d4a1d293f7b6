import { defineConfig } from '@playwright/test'

// The time limits guard against hangs; they are not a measure of speed.
export default defineConfig({
  testDir: 'e2e',
  workers: 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 20_000 },
})
