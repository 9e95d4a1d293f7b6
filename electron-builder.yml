appId: dev.framefall.app
copyright: Copyright © The Framefall authors
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: resources/icon/1024.png
publish: null
directories:
  output: release

# The built app and its `dependencies`, less what is there only for compilers and readers.
files:
  - out
  - LICENSE
  - '!**/*.{map,ts,cts,mts,md}'
  - '!node_modules/**/{src,test,tests,docs}'
extraResources:
  - from: resources/sample
    to: sample
    filter: ['**/*', '!art/hero']
electronLanguages: [en, en-US, ko]
# A native module cannot be loaded from inside the archive.
asarUnpack:
  - '**/*.node'
# It comes prebuilt, and works with any Electron.
npmRebuild: false
afterPack: scripts/afterPack.mjs

# Nothing outside the app can make it run other code: not ELECTRON_RUN_AS_NODE, NODE_OPTIONS or --inspect, and not a
# folder beside its archive. On Windows and macOS, a changed archive is refused.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  grantFileProtocolExtraPrivileges: false
  # The app keeps no cookies, and encrypting none would still ask for the system's keychain.
  enableCookieEncryption: false
  # Setting a fuse breaks the signature without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true

# Each is built for the machine's own processor, since npm installs the image codec for that one only.
win:
  target: [nsis, zip]
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
  installerLanguages: [en_US, ko_KR]
mac:
  target: dmg
  category: public.app-category.developer-tools
  # Finder offers it under Open With, and the Dock takes drops. It becomes no file's default.
  fileAssociations:
    - name: Art or level
      role: Viewer
      rank: Alternate
      ext:
        [
          png,
          bmp,
          webp,
          jpg,
          jpeg,
          aseprite,
          ase,
          gif,
          apng,
          tmx,
          tmj,
          tsx,
          tsj,
          tiled-project,
          world,
          ldtk,
          ldtkl,
          json,
          xml,
          atlas,
          pack,
          plist,
          yy,
          meta,
          zip,
        ]
  extendInfo:
    CFBundleDocumentTypes:
      - CFBundleTypeName: Folder
        CFBundleTypeRole: Viewer
        LSHandlerRank: Alternate
        LSItemContentTypes: [public.folder]
linux:
  target: [AppImage, tar.gz]
  category: Graphics
