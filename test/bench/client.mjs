// Importing the light client against `node -e 0`, in turns. Usage: node test/bench/client.mjs [ROUNDS]
import { execFileSync } from 'node:child_process';
import { interleaved } from './speed/rounds.mjs';

const client = new URL('../../packages/client/dist/index.js', import.meta.url);

const timed =
  (...args) =>
  () => {
    const start = performance.now();
    execFileSync(process.execPath, args, { env: {} });
    return { ms: performance.now() - start };
  };
const importing = (then = '') => timed('--input-type=module', '-e', `import { connect } from '${client}'; ${then}`);

const compare = await interleaved(Number(process.argv[2] ?? 40), {
  'node -e 0': timed('-e', '0'),
  import: importing(),
  // Connecting sends nothing.
  'import and connect': importing("await connect({ url: 'http://127.0.0.1:7468', key: 'none' })"),
});
compare('import', 'node -e 0', 'ms');
compare('import and connect', 'node -e 0', 'ms');
