import { defineConfig } from '@playwright/test'
import tests from '../../playwright.config'

// `npm run screenshots`. The tests' own pattern does not match these files.
export default defineConfig(tests, { testDir: '.', testMatch: '*.shots.ts', workers: 1, timeout: 600_000 })
