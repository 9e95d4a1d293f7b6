import { fail, IS_ROOT, outputOf, run } from './commands.mjs'

// Debian's names.
const ELECTRON_LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'fonts-dejavu-core', 'fonts-noto-cjk']
const VIRTUAL_DISPLAY = ['xvfb', 'xauth']

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

/**
 * The command, under a virtual display where there is no real one.
 * @param {string[]} command
 */
export function onDisplay(command) {
  // The server would reset whenever its last window closed, and turn away an app that was starting just then.
  const server = '--server-args=-screen 0 1920x1080x24 -noreset'
  return hasDisplay() ? command : ['xvfb-run', '--auto-servernum', server, ...command]
}

/**
 * Makes sure that Linux can run this Electron, with a virtual display where there is no real one.
 * @param {string} electron
 */
export function provideSystemPackages(electron) {
  if (process.platform !== 'linux') return
  const lacksLibraries = outputOf(['ldd', electron])?.includes('not found')
  const lacksDisplay = !hasDisplay() && !outputOf(['sh', '-c', 'command -v xvfb-run && command -v xauth'])
  const packages = [...(lacksLibraries ? ELECTRON_LIBRARIES : []), ...(lacksDisplay ? VIRTUAL_DISPLAY : [])]
  if (packages.length > 0) install(packages)
}

/** @param {string[]} packages */
function install(packages) {
  if (!outputOf(['apt-get', '--version'])) {
    fail(`Electron needs your system's equivalents of these Debian packages: ${packages.join(' ')}`)
  }
  if (!IS_ROOT)
    fail(`Electron needs system packages. First run: sudo apt-get install ${packages.map(localName).join(' ')}`)
  console.log(`Installing system packages: ${packages.join(' ')}`)
  run(['apt-get', 'update', '-qq'])
  run(['apt-get', 'install', '-y', '-qq', ...packages.map(localName)], {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    stdio: ['ignore', 'ignore', 'inherit'],
  })
}

/**
 * Debian 13 and Ubuntu 24.04 renamed some libraries.
 * @param {string} name
 */
function localName(name) {
  return outputOf(['apt-cache', 'show', `${name}t64`]) ? `${name}t64` : name
}
