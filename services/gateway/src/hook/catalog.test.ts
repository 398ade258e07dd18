// The SDK is this package's development dependency and not the root's, or `npm install` from git would fetch all of Claude Code.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLAUDE_CODE_TOOLS, INCIDENTAL, WHOLE, widens } from './catalog.ts';

const typesOf = (file) =>
  readFileSync(new URL(`../../node_modules/@anthropic-ai/claude-agent-sdk/${file}`, import.meta.url), 'utf8');

test("the catalog has every tool that Claude Code's SDK lists", () => {
  const names = /BUILTIN_TOOL_NAMES: readonly \[(.*)\]/.exec(typesOf('sdk.d.ts'))[1].match(/\w+/g);
  expect(names.length).toBeGreaterThan(50);
  expect(CLAUDE_CODE_TOOLS.map(({ name }) => name)).toEqual(expect.arrayContaining(names));
});

test("each argument in the SDK's types is declared, incidental, or known to widen its tool", () => {
  const inputs = typesOf('sdk-tools.d.ts').matchAll(/^export interface (?:File)?(\w+)Input \{\n([\s\S]*?)^\}/gm);
  const args = [...inputs].flatMap(([, name, body]) =>
    [...body.matchAll(/^ {2}"?([\w-]+)"?\??:/gm)].map(([, arg]) => [name, arg]),
  );
  const lacking = args.filter(([name, arg]) => {
    const { properties } = CLAUDE_CODE_TOOLS.find((tool) => tool.name === name)?.input ?? {};
    const isIncidental = (name === 'Bash' || name === 'Monitor') && INCIDENTAL.includes(arg);
    return properties && !(arg in properties || WHOLE in properties || isIncidental || widens(name, arg, true));
  });
  expect(args.length).toBeGreaterThan(100);
  expect(lacking).toEqual([]);
});
