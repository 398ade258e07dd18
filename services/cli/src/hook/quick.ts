// What a host's settings run. It is built as CommonJS, since starting Node's module loader costs more than a decision.

import { startHook } from './start.ts';

startHook(__dirname.slice(0, -'/hook'.length), require);
