import type { Definition } from './command.ts';

export const SERVE: Definition = {
  usage: 'serve',
  summary: 'Serve the HTTP API, and run the reconciler',
  examples: ['permit serve', 'permit serve --host 0.0.0.0 --oidc-issuer https://id.example.com --oidc-audience permit'],
  options: [
    ['--host <host>', 'the address to listen on (default: 127.0.0.1)'],
    ['--port <port>', 'the port, or 0 for any free one (default: 7468)'],
    ['--webhook-url <url>', 'where to tell of reviews and unknown outcomes; signed with PERMIT_WEBHOOK_SECRET'],
    ['--oidc-issuer <url>', 'accept JWTs from this issuer'],
    ['--oidc-audience <audience>', 'the audience that they must name'],
    ['--oidc-jwks-url <url>', "the issuer's keys (default: by discovery)"],
    ['--oidc-subject-claim <claim>', 'the claim with the subject (default: sub)'],
    ['--oidc-tenant-claim <claim>', 'the claim with the tenant (default: tenant)'],
    ['--oidc-tenant <tenant>', 'the one tenant of an issuer whose tokens name none'],
    ['--oidc-roles-claim <claim>', 'the claim with the roles (default: roles)'],
    ['--oidc-approver-role <role>', 'the role that may approve (default: permit.approver)'],
    ['--oidc-auditor-role <role>', 'the role that may read everything (default: permit.auditor)'],
    ['--welcome', 'say how to make a first call'],
  ],
  load: async () => (await import('./commands/serve.ts')).serve,
};
