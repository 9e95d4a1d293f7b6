// Written in old syntax, so that the Node versions that it turns away can still run it.
var parts = process.versions.node.split('.').map(Number)
var major = parts[0] || 0
var minor = parts[1] || 0

if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error('Framefall needs Node 20.19+ or 22.12+, and this is ' + process.versions.node + '.')
  console.error('Get a newer one from https://nodejs.org and run the command again.')
  process.exit(1)
}
