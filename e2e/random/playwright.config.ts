import { defineConfig } from '@playwright/test'
import tests from '../../playwright.config'

// `npm run test:random`. A seed fixes the choices but not what the window shows at that moment, so `npm test` leaves these out.
export default defineConfig(tests, { testDir: '.', testMatch: '*.runs.ts', workers: 1, timeout: 0 })
