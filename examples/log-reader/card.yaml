id: read-logs
subject: log-analyzer
tools: [fs.read]
operations: [read]
scope:
  paths: [/workspace/logs/*.json]
limit: { calls: 20, bytes: 1048576 }
ttl: 15m
