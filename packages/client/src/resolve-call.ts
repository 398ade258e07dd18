import { statSync } from 'node:fs';
import { type Call, effectClass, type Tool, under } from '@permit/contracts';
import { changesBeneath, declaredDefault, isAbsent, mapArgument, resourceKind } from '@permit/core';
import { realPath } from './real-path.ts';

export const resolveResource = (resource: string, operation: string, cwd?: string): string =>
  resource !== '' && resourceKind(resource, effectClass(operation)) === 'path' ? realPath(resource, cwd) : resource;

export function isFolder(path: string): boolean {
  try {
    return path.startsWith('/') && statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function resolveDescribed(call: Call): Call {
  const { resource, operation = '', cwd } = call;
  const resolve = (one: string): string => {
    const real = resolveResource(one, operation, cwd);
    // A closing slash asks about a folder with all beneath it.
    const whole =
      changesBeneath(effectClass(operation)) && real.startsWith('/') && (one.endsWith('/') || isFolder(real));
    return whole && !real.endsWith('/') ? `${real}/` : real;
  };
  if (resource === undefined) return call;
  return {
    ...call,
    resource: under(['resource'], () => (Array.isArray(resource) ? resource.map(resolve) : resolve(resource))),
  };
}

function resolveArguments(call: Call, tool: Tool): Call {
  const { cwd } = call;
  let args: unknown = call.args ?? {};
  for (const [name, kind] of Object.entries(tool.facts)) {
    if (kind !== 'path' && kind !== 'tree') continue;
    const path = name.split('.');
    const real = (value: unknown): unknown => {
      if (Array.isArray(value)) return (value.length > 0 ? value : ['']).map(real);
      if (isAbsent(value)) return cwd === undefined ? value : realPath('.', cwd);
      return typeof value === 'string' ? realPath(value, cwd) : value;
    };
    const required = Array.isArray(tool.input.required) && tool.input.required.includes(name);
    const visit = (leaf: unknown): unknown =>
      leaf !== undefined ? real(leaf) : required ? leaf : real(declaredDefault(tool.input, path));
    args = under(['args', name], () => mapArgument(args, path, visit));
  }
  return { ...call, args: args as Call['args'] };
}

/** The call with each path as this machine would take it. The tool must then be run on these, not on the originals. */
export const resolveCall = (call: Call, tool?: Tool): Call =>
  tool ? resolveArguments(call, tool) : resolveDescribed(call);
