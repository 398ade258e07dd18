// Each part is loaded on demand: a hook starts once per tool call, and must not pay for the MCP SDK.
export type { EventKind, HookSetting, Host } from './hook/index.ts';
export { GUARD_NAMES, SECRET_NAMES, TEMPLATE_NAMES } from './hook/secrets.ts';
export const loadHook = (): Promise<typeof import('./hook/index.ts')> => import('./hook/index.ts');
export const loadMcp = (): Promise<typeof import('./mcp/index.ts')> => import('./mcp/index.ts');
export type { Bundled, Inspected, ListenOptions, Login, ProxyOptions, Server, SignIn } from './mcp/index.ts';
