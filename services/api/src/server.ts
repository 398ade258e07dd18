import { finished, Readable } from 'node:stream';
import { LIMITS, Problem } from '@permit/contracts';
import { type Credential, KEY_PREFIX, type Ledger, Readiness } from '@permit/ledger';
import Fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { Admission, type Release } from './admission.ts';
import { parseBody } from './body.ts';
import { addMetrics, type MetricsOptions } from './metrics.ts';
import { Oidc, type OidcOptions } from './oidc.ts';
import { OidcSignIn, type OidcSignInOptions } from './oidc-sign-in.ts';
import { openApiDocument } from './openapi.ts';
import { addPages } from './pages.ts';
import { noteProblem, problemOf, sendProblem } from './problems.ts';
import { performRoute, ROUTES, type Route } from './routes.ts';
import { SESSION_PREFIX, Sessions } from './sessions.ts';
import { SignInLinks } from './sign-in-links.ts';
import { addSignInRoutes, SIGN_IN_ROUTES } from './sign-in-routes.ts';

export interface ServerOptions {
  ledger: Ledger;
  /** With it, the issuer's access tokens are accepted. */
  oidc?: OidcOptions;
  /** With it, people sign in to the console at the issuer. */
  signIn?: OidcSignInOptions & { session_ms?: number; publicUrl(): string };
  /** The folder of the built console. Without it, only the API is served. */
  pages?: URL;
  /** Whoever starts the server makes sign-in links with it. */
  links?: SignInLinks;
  metrics?: MetricsOptions;
  /** Requests a second, for each key. */
  rateLimit?: number;
  /** If false, nothing that takes a key is served. */
  api?: boolean;
  /** Further things that must work for the node to be ready. Each throws if it does not. */
  readiness?: Record<string, () => Promise<unknown>>;
}

declare module 'fastify' {
  interface FastifyRequest {
    credential: Credential | null;
    /** Gives back the room that the body had while it was arriving. */
    arrived: Release | null;
  }
}

const tokenOf = ({ headers }: FastifyRequest): string | undefined =>
  /^Bearer +(\S+) *$/i.exec(headers.authorization ?? '')?.[1];

function authenticate(request: FastifyRequest, { ledger, oidc, sessions }: Door): Credential | Promise<Credential> {
  const token = tokenOf(request);
  if (token === undefined)
    throw new Problem('unauthenticated', 'Send a key in the header "Authorization: Bearer KEY".');
  if (token.startsWith(SESSION_PREFIX)) return sessions.accessFor(token);
  return oidc && !token.startsWith(KEY_PREFIX) ? oidc.accessFor(token) : ledger.credentialOf(token);
}

const GONE = new Problem('unavailable', 'The client has gone.');

function signalOf({ raw }: FastifyReply): AbortSignal {
  const controller = new AbortController();
  raw.once('close', () => controller.abort(GONE));
  return controller.signal;
}

interface Door {
  ledger: Ledger;
  oidc?: Oidc;
  sessions: Sessions;
  admission: Admission;
}

/** A body this small arrives with its headers, so there is nothing to shed by refusing it unread. */
const SMALL_BODY_BYTES = 16 * 1024;

/** Before the body is read, so that neither a stranger nor a flood can make us buffer one. */
function admit(
  request: FastifyRequest,
  reply: FastifyReply,
  credential: Credential,
  route: Route,
  { admission }: Door,
): void {
  request.credential = credential;
  if (!route.urgent) admission.count(credential);
  const { 'content-length': length = 0, 'transfer-encoding': chunked } = request.headers;
  const bytes = chunked ? LIMITS.body_bytes / 8 : Math.min(Number(length), LIMITS.body_bytes);
  if (bytes <= SMALL_BODY_BYTES) return;
  request.arrived = admission.hold(credential, bytes, route.urgent === true);
  reply.raw.once('close', request.arrived);
  // The client may have left while its token was checked, and then that event has passed.
  finished(request.raw, request.arrived);
}

function addRoute(app: FastifyInstance, route: Route, door: Door): void {
  const { ledger, admission } = door;
  app.route<{ Params: { id: string }; Body: Buffer | undefined }>({
    method: route.method,
    url: route.path.replace('{id}', ':id'),
    onRequest: (request, reply, done) => {
      const enter = (credential: Credential): void => admit(request, reply, credential, route, door);
      // A key is known at once, and then the request waits for no promise.
      const credential = authenticate(request, door);
      if (credential instanceof Promise) return void credential.then(enter).then(() => done(), done);
      enter(credential);
      done();
    },
    handler: async (request, reply) => {
      const credential = request.credential as Credential;
      request.arrived?.();
      // Held until the work ends, even if the client has gone.
      const release = admission.hold(credential, request.body?.length ?? 0, route.urgent === true);
      try {
        const yaml = route.documents === true && /yaml/i.test(request.headers['content-type'] ?? '');
        const session = ledger.as(credential);
        // YAML is dear to parse, so only a key that may send documents gets that far.
        if (yaml) await session.authorize(route.keys);
        const answer = await performRoute(session, route, {
          id: request.params.id,
          body: yaml ? await parseBody(request.body, true) : parseBody(request.body, false),
          query: route.query && { ...(request.query as object) },
          options: route.method === 'GET' ? { signal: signalOf(reply) } : { traceparent: request.headers.traceparent },
        });
        if (route.method === 'GET') {
          reply.header('cache-control', 'no-store');
          // A session may have ended while its request waited. A key is checked by the ledger, at each look.
          if ('wait' in (request.query as object) && tokenOf(request)?.startsWith(SESSION_PREFIX))
            await authenticate(request, door);
        }
        if (route.download) {
          reply
            .type(route.download.type)
            .header('content-disposition', `attachment; filename="${route.download.name}"`);
        }
        if (ledger.closing) reply.header('connection', 'close');
        return route.download ? Readable.from(answer as AsyncIterable<Uint8Array>, { objectMode: false }) : answer;
      } finally {
        release();
      }
    },
  });
}

async function failingChecks(checks: Record<string, () => Promise<unknown>>): Promise<string[]> {
  const results = await Promise.allSettled(Object.values(checks).map((check) => check()));
  return Object.keys(checks).filter((_, index) => results[index]?.status === 'rejected');
}

/** Builds the app. Listening is the caller's part. It logs no request: a path or a query may hold anything. */
export function buildServer({
  ledger,
  oidc: oidcOptions,
  metrics,
  readiness,
  rateLimit,
  api = true,
  pages,
  signIn,
  links = new SignInLinks(),
}: ServerOptions): FastifyInstance {
  const app = Fastify({
    bodyLimit: LIMITS.body_bytes,
    requestTimeout: 30_000,
    return503OnClosing: false,
    routerOptions: { maxParamLength: 2400 },
    frameworkErrors: (error, _, reply) => void sendProblem(reply, problemOf(error)),
  });
  app.decorateRequest('credential', null);
  app.decorateRequest('arrived', null);
  app.removeAllContentTypeParsers();
  // Fastify finds a parser faster under its own type.
  for (const type of ['application/json', '*']) {
    app.addContentTypeParser(type, { parseAs: 'buffer' }, (_, bytes, done) => done(null, bytes));
  }
  app.setNotFoundHandler((_, reply) =>
    sendProblem(reply, new Problem('not_found', 'There is no such route. See /openapi.json.')),
  );
  app.setErrorHandler((error, request, reply) =>
    sendProblem(reply, noteProblem(ledger, request.routeOptions.url, error)),
  );
  app.addHook('preClose', async () => {
    ledger.closing = true;
  });

  const oidc = oidcOptions && new Oidc(oidcOptions);
  const routes = api ? ROUTES : [];
  const sessions = new Sessions(ledger);
  const provider = signIn && new OidcSignIn(signIn, ledger.parts.keyring, signIn.publicUrl);
  const door = { ledger, oidc, sessions, admission: new Admission(rateLimit) };
  for (const route of routes) addRoute(app, route, door);
  if (api) addSignInRoutes(app, { sessions, links, provider, session_ms: signIn?.session_ms });
  if (api && pages) addPages(app, pages);
  addMetrics(app, ledger, (request) => authenticate(request, door), metrics);

  let document: string | undefined;
  app.get('/openapi.json', (_, reply) => {
    document ??= JSON.stringify(openApiDocument(api ? [...routes, ...SIGN_IN_ROUTES] : []));
    return reply.type('application/json').send(document);
  });
  app.get('/.well-known/jwks.json', async () => ({
    keys: ledger.parts.keyring.publicKeys.map((key) => ({ ...key, alg: 'EdDSA', use: 'sig' })),
  }));
  app.get('/healthz', async () => ({ status: 'ok' }));
  const recording = new Readiness(ledger);
  app.get('/readyz', async () => {
    const failing = ledger.closing
      ? ['shutting down']
      : await failingChecks({ store: () => recording.assert(), ...readiness });
    if (failing.length > 0) throw new Problem('unavailable', `Not ready: ${failing.join(', ')}.`);
    return { status: 'ready' };
  });
  return app;
}
