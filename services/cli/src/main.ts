#!/usr/bin/env node
// A hook starts twice for each tool call of an agent, so it has a bundle of its own, and nothing else is loaded first.
import { isHookCall, startHook } from './hook/start.ts';

const { createRequire } = process.getBuiltinModule('node:module');

if (isHookCall(process.argv.slice(2))) startHook(import.meta.dirname, createRequire(import.meta.filename));
else await import('./run.js');
