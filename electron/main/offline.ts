import { app, type Session } from 'electron'

/** Where `npm run dev` serves the page from. */
export const DEV_SERVER = import.meta.env.DEV ? process.env.ELECTRON_RENDERER_URL : undefined

const LOCAL = /^(framefall:|devtools:|data:|blob:|file:\/\/\/(?!\/))/

/** The page's policy allows no other source; this holds for the main process and for Chromium itself too. Call it early. */
export function stayOffline(): void {
  // Finding the system's proxy is itself a request on some networks.
  app.commandLine.appendSwitch('no-proxy-server')
  if (!DEV_SERVER) app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND')
  app.on('session-created', refuseRequests)
  app.on('web-contents-created', (_, page) => page.setWebRTCIPHandlingPolicy('disable_non_proxied_udp'))
}

function refuseRequests(session: Session): void {
  // Chromium fetches a dictionary for each language at start-up, even with spell checking off, and past the filter below.
  session.setSpellCheckerLanguages([])
  const devHost = DEV_SERVER && new URL(DEV_SERVER).host
  session.webRequest.onBeforeRequest(({ url }, answer) => {
    answer({ cancel: !LOCAL.test(url) && new URL(url).host !== devHost })
  })
}
