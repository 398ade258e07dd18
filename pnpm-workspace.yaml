packages:
  - packages/*
  - services/*
# Third-party versions are pinned once, in the root package, which is the one that users install.
savePrefix: ""
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
ignoredBuiltDependencies:
  - cpu-features
  - protobufjs
  - ssh2
