packages:
  - packages/*
  - services/*
# The root package is the one that users install. Each other names what it imports, at the root's version.
savePrefix: ""
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
ignoredBuiltDependencies:
  - cpu-features
  - protobufjs
  - ssh2
# The hook's tests read the list of tools in Claude Code's SDK. They never run the program that it would bring along.
ignoredOptionalDependencies:
  - "@anthropic-ai/claude-agent-sdk-*"
