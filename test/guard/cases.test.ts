// Runs cases.yaml, whose header gives its format, through the TypeScript client.

import { lstatSync, mkdirSync, readFileSync, symlinkSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { connect, methodsOf, NoEffect, Problem, permitOver, Refused, Withheld } from '@permit/client';
import { systemRuntime } from '@permit/ledger';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { buildServer } from '../../services/api/src/server.ts';
import { memoryLedger } from '../support/memory-ledger.ts';
import { eventually, listen, Sandbox } from '../support/sandbox.ts';

const CASES = parse(readFileSync(new URL('cases.yaml', import.meta.url), 'utf8'), { maxAliasCount: -1 });
const ID = 'case';
const OPTIONS = { subject: ID, deadline: '1s' };

const ERRORS = {
  error: new Error('broken'),
  timeout: new DOMException('slow', 'TimeoutError'),
  no_effect: new NoEffect('nothing happened'),
};

/** A real server behind a relay, which `network` tells what to lose. */
async function overHttp({ ledger, admin }, network) {
  const app = buildServer({ ledger });
  onTestFinished(() => app.close());
  const server = await app.listen({ host: '127.0.0.1', port: 0 });
  const { url } = await listen(async ({ request, body, reply }) => {
    if (network.state === 'down') return request.socket.destroy();
    const { method, headers } = request;
    const answer = await fetch(server + request.url, {
      method,
      headers: { authorization: headers.authorization },
      body: body || undefined,
    });
    const json = await answer.json();
    if (network.state !== 'lossy' || network.lost.has(request.url)) return reply(answer.status, json);
    network.lost.add(request.url);
    request.socket.destroy();
  });
  const permit = await connect({
    url,
    key: (await admin.createKey({ name: 'client', kind: 'admin' })).key,
    ...OPTIONS,
  });
  onTestFinished(permit.close);
  return permit;
}

const inProcess = async ({ admin }) => permitOver(methodsOf(admin), OPTIONS, async () => {});

function makeLinks(box, links = {}) {
  for (const [name, target] of Object.entries(links)) {
    const path = join(box.work, name);
    mkdirSync(dirname(path), { recursive: true });
    if (lstatSync(path, { throwIfNoEntry: false })) unlinkSync(path);
    symlinkSync(target, path);
  }
}

async function rule({ admin, box }, { verdict, links }) {
  const review = await eventually('a review', async () => (await admin.calls({ state: 'review' })).items[0]);
  makeLinks(box, links);
  await admin[verdict](review.call, { digest: review.digest });
}

async function call(world, step) {
  const { permit, admin, network } = world;
  const { args, does, returns = 'ok', refused, problem } = step;
  const runs = [];
  const guarded = permit.guard(step.call, (judged, context) => {
    runs.push({ judged, id: context.call });
    if (network.state === 'down_after_run') network.state = 'down';
    if (ERRORS[does]) throw ERRORS[does];
    return does === 'stream' ? Readable.from(['text']) : returns;
  });
  Object.assign(network, { state: step.network, lost: new Set() });
  const [ended] = await Promise.all([
    guarded(args, step.options).catch((error) => error),
    step.meanwhile && rule(world, step.meanwhile),
  ]);
  network.state = undefined;

  const where = JSON.stringify(step);
  if (refused) expect(ended, where).toMatchObject({ constructor: Refused, reason: refused });
  else if (problem) expect(ended, where).toMatchObject({ constructor: Problem, code: problem });
  else if (step.withheld) expect(ended, where).toBeInstanceOf(Withheld);
  else expect(ended, where).toBe(step.rethrown ? ERRORS[does] : returns);
  expect(
    runs.map(({ judged }) => judged),
    where,
  ).toEqual(refused || problem ? [] : [step.ran_with ?? args]);
  if (step.state) expect((await admin.getCall(runs[0].id)).state, where).toBe(step.state);
}

const STEPS = {
  apply: ({ permit }, { apply }) => permit.apply([apply]),
  grant: ({ permit }, { grant }) =>
    permit.grant([grant.actor ? grant : { id: ID, subject: ID, ttl: '1h', limit: { calls: 100 }, ...grant }]),
  verdict: rule,
  used: async ({ admin }, { used }) => expect((await admin.getCard(ID)).used).toEqual(used),
  call,
};

describe.each([
  ['over HTTP', overHttp, CASES],
  ['in process', inProcess, CASES.filter(({ steps }) => !steps.some(({ network }) => network))],
])('%s', (_, open, cases) => {
  test.each(cases.map((one) => [one.name, one]))('%s', async (_, written) => {
    const box = new Sandbox();
    const filled = JSON.stringify(written).replaceAll('$DIR', box.work).replaceAll('$ID', ID);
    const { files = {}, links, steps } = JSON.parse(filled);
    for (const [name, text] of Object.entries(files)) box.file(text, name);
    makeLinks(box, links);
    const memory = memoryLedger({ runtime: systemRuntime });
    const network = {};
    const world = { ...memory, box, network, permit: await open(memory, network) };
    for (const step of steps) await STEPS[Object.keys(STEPS).find((kind) => kind in step)](world, step);
  });
});
