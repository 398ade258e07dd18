// Each part is loaded on demand: a hook starts once per tool call, and must not pay for the MCP SDK.
export {};
