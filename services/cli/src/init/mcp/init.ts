import { resolve } from 'node:path';
import { type Answer, Duration } from '@permit/contracts';
import { loadHook } from '@permit/gateway';
import { type Action, EXIT } from '../../command.ts';
import { renewalOf } from '../../command-lines.ts';
import { accountOf } from '../../mcp-server.ts';
import { withPermit } from '../../open.ts';
import { optionOf, subjectOf } from '../../options.ts';
import { showSetup, trial } from '../cards.ts';
import { launchOf } from '../launch.ts';
import { folderOf } from '../project.ts';
import { type Candidate, fromCommand, fromEntry, type Init, type InitOptions } from './candidates.ts';
import { ClientConfig, type Entry } from './config.ts';
import { guardedEntry, isGuarded, readGuarded, withoutSecrets } from './entry.ts';
import { type Asked, type Guarded, guardServer } from './guard.ts';
import { remove } from './remove.ts';

const isWhole = ({ args }: Init): boolean => args.at(0) === undefined;

/** Why an entry is left as it is, though nothing is wrong with it. */
function reasonToLeave(entry: Entry, subject: string): string | undefined {
  if (entry.disabled === true || entry.enabled === false)
    return 'is switched off. Run this again when you switch it on';
  if (!isGuarded(entry)) return undefined;
  const guarded = readGuarded(entry);
  if (!guarded) return 'is guarded by hand';
  return guarded.subject === subject ? undefined : `is guarded for the subject ${guarded.subject}`;
}

function askedOf({ options }: Init, config: ClientConfig, subject?: string): Asked {
  const read = (options.read ?? []).map((folder) => folderOf(folder, '--read'));
  const write = (options.write ?? []).map((folder) => folderOf(folder, '--write'));
  return {
    subject: subjectOf({ subject: options.subject ?? subject ?? 'coder' }),
    ttl: optionOf('--ttl', Duration, options.ttl ?? '12h'),
    read,
    write,
    config: config.file,
    shaped: read.length + write.length > 0 || options.ttl !== undefined,
    acceptsDrafts: options.acceptDrafts === true,
  };
}

/** Writes or prints the guarded entries, with what was granted. Precondition: `done` is not empty. */
async function configure(
  invocation: Init,
  config: ClientConfig,
  done: (Candidate & Guarded)[],
  { subject, cwd, denial }: { subject: string; cwd?: string; denial: Answer },
): Promise<void> {
  const { options, out } = invocation;
  const [first, whole] = [done[0] as Guarded, isWhole(invocation)];
  const launch = await launchOf(options);
  const secrets = Object.fromEntries(launch.secrets.map((secret) => [secret, config.reference(secret)]));
  const changes = done.map(({ path, before, proxied, server, inspected, name, files, home, takesRelativePaths }) => {
    const told = {
      ...proxied,
      subject,
      name,
      // The sign-in was made before the name was chosen.
      account: server.login && accountOf(proxied) !== accountOf({ name }) ? accountOf(proxied) : undefined,
      cwd: cwd ?? proxied.cwd ?? (takesRelativePaths && inspected.onThisMachine && home !== '/' ? home : undefined),
      cards: files.cards,
      sse: inspected.sse,
      env: { ...secrets, ...proxied.env },
    };
    return { path, before, entry: guardedEntry(before ?? {}, told, launch) };
  });
  if (options.save) config.save(changes);
  if (options.save && (await loadHook()).isTracked(config.file))
    out.note(`warning: git tracks ${config.file}, which now has paths of this machine. Do not commit that change.`);
  const files = whole ? { cards: resolve('.permit') } : first.files;
  const renew = whole ? 'permit init mcp' : renewalOf(files.cards, options);
  const next = [
    launch.secrets.length > 0 && `The client needs ${launch.secrets.join(' and ')} in its environment.`,
    launch.secrets.includes('PERMIT_KEY') && 'Give it a key that only asks: permit keys create NAME --as executor',
    `Now restart the agent. When a card runs out, run this command again${whole ? '.' : `, or: ${renew}`}`,
  ].filter((line) => line !== false);
  const mcpServers = Object.fromEntries(changes.map(({ path, entry }) => [path.at(-1), withoutSecrets(entry)]));
  const cards = done.flatMap((one) => one.cards);
  const setup = {
    subject,
    cards,
    files,
    denial,
    config: { mcpServers },
    saved: options.save ? config.file : null,
    renew,
  };
  showSetup(out, setup, { tried: first.trial.tried, where: "your client's configuration", next });
}

export const initMcp: Action<InitOptions> = async (invocation) => {
  const { options, out } = invocation;
  const config = new ClientConfig(options.config);
  const whole = isWhole(invocation);
  if (whole && (options.name ?? options.header))
    throw new Error('--name and --header are for one server, given after "--".');
  if (options.remove) {
    if (!whole) throw new Error('--remove takes no command. It undoes all that init mcp did to the configuration.');
    await remove(invocation, config);
    return EXIT.ok;
  }
  const listed = whole ? config.servers() : [];
  if (whole && listed.length === 0)
    throw new Error(`${config.file} names no MCP server. Give another file with --config, or a server after "--".`);
  const asked = askedOf(invocation, config, listed.map(({ entry }) => readGuarded(entry)?.subject).find(Boolean));
  const { subject } = asked;
  const cwd = options.cwd === undefined ? undefined : folderOf(options.cwd, '--cwd');

  // In a whole configuration, a server that cannot be guarded costs that server alone.
  const failed: string[] = [];
  const failing =
    (key?: string) =>
    (error: Error): undefined => {
      if (!whole) throw error;
      failed.push(String(key));
      out.note(`${key}: ${error.message}`);
      return undefined;
    };
  const wanted = listed.filter(({ key, entry }) => {
    const reason = reasonToLeave(entry, subject);
    if (reason) out.note(`${key} ${reason}.`);
    return !reason;
  });
  const candidates = whole
    ? await Promise.all(wanted.map((one) => fromEntry(invocation, one, config.file, subject).catch(failing(one.key))))
    : [await fromCommand(invocation, config, subject)];

  const done: (Candidate & Guarded)[] = [];
  const denial = await withPermit(invocation, async (permit) => {
    for (const candidate of candidates.filter((one) => one !== undefined)) {
      const guarded = await guardServer(permit, candidate, asked, out).catch(failing(candidate.path.at(-1)));
      if (guarded) done.push({ ...candidate, ...guarded });
    }
    return done[0] && trial(permit, { subject, ...done[0].trial.call });
  });

  if (denial) await configure(invocation, config, done, { subject, cwd, denial });
  if (failed.length > 0)
    throw new Error(`These servers are as they were, with no new guard or cards: ${failed.join(', ')}.`);
  return EXIT.ok;
};
