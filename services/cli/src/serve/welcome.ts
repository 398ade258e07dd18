import { relative } from 'node:path';
import { LINK_MINUTES } from '@permit/api';
import type { Globals } from '../command.ts';
import { ledgerFlags, shellWords } from '../command-lines.ts';

export const signInLines = (link: string): string[] => [
  '',
  `Open the console. This link signs you in as an admin, once, within ${LINK_MINUTES} minutes:`,
  '',
  `  ${link}`,
];

/** How to make a first call, as lines that can be pasted into another terminal. */
export function welcome(
  url: string,
  { data = process.env.PERMIT_DATA, tenant = process.env.PERMIT_TENANT }: Globals,
): string[] {
  const permit = shellWords(['node', relative('.', process.argv[1] as string), ...ledgerFlags({ data, tenant })]);
  const post = (path: string, body: object): string[] => [
    `  curl -s ${url}/v1/${path} -H "Authorization: Bearer $KEY" \\`,
    `    -d '${JSON.stringify(body)}'`,
  ];
  return [
    '',
    'To make a first call, open another terminal in this folder. Create a key, grant a card, and ask:',
    '',
    `  KEY=$(${permit} keys create admin-$(date +%s) --as admin)`,
    ...post('cards', {
      subject: 'log-analyzer',
      tools: ['fs.read'],
      operations: ['read'],
      scope: { paths: ['/workspace/logs/*.json'] },
      limit: { calls: 20 },
      ttl: '1h',
    }),
    ...post('calls', {
      subject: 'log-analyzer',
      tool: 'fs.read',
      operation: 'read',
      resource: '/workspace/logs/app.json',
    }),
    '',
    'Change the resource to /etc/passwd to see a denial. Ctrl-C stops the server.',
  ];
}
