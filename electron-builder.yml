appId: dev.framefall.app
directories:
  output: release
files:
  - out
# A native module cannot be loaded from inside the archive.
asarUnpack:
  - node_modules/@napi-rs/**
# It comes prebuilt, and works with any Electron.
npmRebuild: false
extraResources:
  - from: resources/sample
    to: sample
linux:
  category: Graphics
  target: dir
