// Resources and prompts reach a model with no tool call. Each is decided as a read by a tool that is named after its
// method, so that a card can cover it.

import { fileURLToPath, pathToFileURL } from 'node:url';
import { realPath } from '@permit/client';
import { type Fact, invalid, type Offer } from '@permit/contracts';
import { scopeCovers } from '@permit/core';
import { type RpcRequest, withParams } from './messages.ts';
import { qualified } from './names.ts';
import type { Intent } from './relay.ts';

export const RESOURCE_TOOL = 'resources/read';
export const PROMPT_TOOL = 'prompts/get';

/** A file is its path, and a web address a URL. Any other is an id, with a mark for each part that may hold a secret. */
export function resourceOf(uri: unknown): string {
  if (typeof uri !== 'string' || !/^[a-z][\w+.-]*:\S*$/i.test(uri.replaceAll(' ', '_')))
    throw invalid('must be a URI', 'uri');
  if (/^file:/i.test(uri)) return fileURLToPath(uri);
  if (/^https?:/i.test(uri)) return uri;
  return `resource:${uri.replace(/[?#].*/, '%3F').replace(/\/\/[^/]*@/, '//%40')}`;
}

export const promptOf = (name: unknown): string => `prompt:${typeof name === 'string' ? name : ''}`;

export function resourceIntent(request: RpcRequest, uri: unknown, server?: string): Intent {
  const resource = resourceOf(uri);
  // The server gets the file that was judged, in a spelling that has one reading.
  const rewrite: Intent['rewrite'] = (judged) =>
    resource.startsWith('/') && request.params?.uri === uri
      ? withParams(request, { uri: pathToFileURL(String(judged.resource)).href })
      : request;
  return {
    call: {
      tool: qualified(server, RESOURCE_TOOL),
      operation: 'read',
      resource,
      args: { uri, method: request.method },
    },
    rewrite,
  };
}

export function promptIntent(request: RpcRequest, name: unknown, server?: string): Intent {
  const args = { arguments: request.params?.arguments, method: request.method };
  return {
    call: { tool: qualified(server, PROMPT_TOOL), operation: 'read', resource: promptOf(name), args },
    rewrite: () => request,
  };
}

function factOf(resource: string): Fact {
  if (resource.startsWith('/')) return { kind: 'path', value: realPath(resource) };
  return /^https?:/i.test(resource)
    ? { kind: 'url', value: new URL(resource).origin }
    : { kind: 'id', value: resource };
}

/** Whether to show an item in a list. What cannot be read as a target is not shown. */
export function isOffered({ scope }: Offer, resource: () => string): boolean {
  try {
    return scopeCovers(scope, factOf(resource()));
  } catch {
    return false;
  }
}
