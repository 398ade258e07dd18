// What a host's settings run. It is built as CommonJS, since starting Node's module loader costs more than a decision.

import { startHook } from './start.ts';

const dist = `${__dirname}/..`;
startHook(`${dist}/hook.cjs`, process.getBuiltinModule('node:url').pathToFileURL(`${dist}/cli.js`).href);
