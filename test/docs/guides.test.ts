import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { noPython, pythonTools } from '../support/python.ts';
import { ROOT, Sandbox } from '../support/sandbox.ts';
import { follow } from './reader.ts';

const without = (text, heading) => text.replace(new RegExp(`^### ${heading}\n.*?(?=^##)`, 'ms'), '');

// Real installs take minutes, and are left to infra/check-install.mjs.
describe('guard your own agent', () => {
  test.skipIf(noPython)('in Python', async () => {
    expect(await pythonTools('install')).toMatchObject({ code: 0 });
    const standIns = `
      python3() { mkdir -p .venv/bin && echo 'PATH="${join(ROOT, '.cache/python/bin')}:$PATH"' > .venv/bin/activate; }
      pip() { export PYTHONPATH="$2/src"; }`;
    const edit = (text) => without(text, 'TypeScript').replaceAll('/path/to/clone', ROOT);
    await follow(new Sandbox(), 'own-agent.md', { standIns, edit });
  });

  test('in TypeScript', async () => {
    const standIns = `npm() { mkdir -p node_modules && ln -sfn '${ROOT}' node_modules/permit-ledger; }`;
    const edit = (text) => without(text, 'Python').replaceAll('$ python agent.py', '$ node agent.mjs');
    await follow(new Sandbox(), 'own-agent.md', { standIns, edit });
  });
});
