#!/usr/bin/env node
// `permit` as it is installed, and as a host's settings run it. It is built as CommonJS, since starting Node's module
// loader costs more than a decision.

import { isHookCall, startHook } from './start.ts';

const dist = __dirname.slice(0, -'/hook'.length);

if (isHookCall(process.argv.slice(2))) startHook(dist, require);
else void import('../run.js');
