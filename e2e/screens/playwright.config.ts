import { defineConfig } from '@playwright/test'
import screenshots from '../screenshots/playwright.config'

// `npm run test:e2e -- --config e2e/screens`: every screen on every display, which is too slow for `npm test`.
export default defineConfig(screenshots, { testDir: '.', testMatch: '*.audit.ts' })
