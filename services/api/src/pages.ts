import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { FastifyInstance } from 'fastify';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
];

const HEADERS = {
  'content-security-policy': POLICY.join('; '),
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'referrer-policy': 'no-referrer',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-cache',
};

const PAGES = ['', 'signed-in', 'inbox', 'decided', 'activity', 'cards', 'guardrails', 'unknown', 'audit'];

const FILES = [
  { name: 'index.html', type: 'text/html', paths: PAGES.map((page) => `/${page}`) },
  { name: 'console.js', type: 'text/javascript' },
  { name: 'console.css', type: 'text/css' },
  { name: 'icon.svg', type: 'image/svg+xml' },
];

/** Serves the built console from `folder`. No part of a request ever names a file. */
export function addPages(app: FastifyInstance, folder: URL): void {
  for (const { name, type, paths = [`/${name}`] } of FILES) {
    for (const path of paths) {
      app.get(path, async ({ headers }, reply) => {
        const bytes = await readFile(new URL(name, folder));
        const etag = `"${hash('sha256', bytes, 'base64url')}"`;
        reply.headers({ ...HEADERS, etag }).type(`${type}; charset=utf-8`);
        return headers['if-none-match'] === etag ? reply.code(304).send() : reply.send(bytes);
      });
    }
  }
}
