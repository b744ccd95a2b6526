packages:
  - packages/*
  - shared

# `pi install git:…` runs npm, which cannot read `workspace:` ranges.
linkWorkspacePackages: true
saveWorkspaceProtocol: false
# Pi supplies its own packages; left on, pnpm would put Pi 0.73.1 under every package.
autoInstallPeers: false
# Every dependency ships the binaries that it needs.
ignoreScripts: true
