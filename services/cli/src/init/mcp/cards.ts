import { resolve } from 'node:path';
import { effectClass, type Tool } from '@permit/contracts';
import type { Bundled } from '@permit/gateway';
import type { PlannedCard } from '../cards.ts';
import { guardedPaths, SECRETS } from '../excepted.ts';
import { isFile } from '../launch.ts';
import { overlap, within } from '../project.ts';

const MIB = 1024 * 1024;

export interface Wishes {
  subject: string;
  ttl: string;
  read: string[];
  write: string[];
  /** The server's command, whose own files the agent must not rewrite. */
  command: string[];
  /** The client's configuration, which the agent must not rewrite either. */
  config: string;
  /** The filesystem server only lists the names in a folder, and the proxy looks through what these two move and stage. */
  bundled?: Bundled;
  /** The git server's work tree. */
  repository?: string;
  /** The tools that stand for the server's resources and prompts, if it has any. */
  resources?: string;
  prompts?: string;
}

type Draft = Pick<PlannedCard, 'id' | 'limit'> & { tools: Tool[]; paths: string[]; except?: string[]; human?: boolean };

const classOf = ({ effect }: Tool): string => effectClass(effect);
const takes = ({ facts }: Tool, kind: RegExp): boolean => Object.values(facts).some((one) => kind.test(one));
const onFiles = (tool: Tool): boolean => takes(tool, /^(path|tree)$/);
const onFolders = (tool: Tool): boolean => takes(tool, /^tree$/);
const hasOtherTargets = (tool: Tool): boolean => takes(tool, /^(?!(path|tree|value|quantity:.*)$)/);
const allIn = (folder: string): string => `${folder}/**`;

function cardOf({ id, tools, paths, except = [], limit, human }: Draft, { subject, ttl }: Wishes): PlannedCard {
  const operations = [...new Set(tools.map(classOf))];
  return {
    id,
    subject,
    tools: tools.map(({ name }) => name),
    operations,
    scope: tools.some(onFiles) && paths.length > 0 ? { paths, ...(except.length > 0 && { except }) } : {},
    limit,
    ttl,
    // A target that is no path, such as a host, goes to a person until the user names it in the scope.
    ...(tools.some(hasOtherTargets) && { otherwise: 'review' }),
    ...(human && { requires_human_for: operations }),
  };
}

/** Reads go by, and changes in the folders to write, but none of a secret. Anything else waits for a person. */
function toolDrafts(tools: Tool[], { command, config, bundled, read, write }: Wishes): Draft[] {
  // npx looks in these two first, so they decide what the client starts next time.
  const guarded = guardedPaths(write, [...command.filter(isFile), config, resolve('node_modules'), resolve('.npmrc')]);

  const reading = tools.filter((tool) => classOf(tool) === 'read');
  const readers = reading.filter((tool) => !onFolders(tool));
  const writing = tools.filter(
    (tool) => ['write', 'update'].includes(classOf(tool)) && onFiles(tool) && (bundled || !onFolders(tool)),
  );
  const writers = write.length > 0 ? writing : [];
  const others = tools.filter((tool) => !reading.includes(tool) && !writing.includes(tool));
  const writtenBytes = writers.some((tool) => takes(tool, /^quantity:bytes$/)) && { bytes: 50 * MIB };

  return [
    { id: 'read', tools: readers, paths: read.map(allIn), except: SECRETS, limit: { calls: 5000, bytes: 200 * MIB } },
    // A secret could lie beneath any folder, so a card that excepted them would allow none of these calls.
    {
      id: 'folders',
      tools: reading.filter(onFolders),
      paths: read.map(allIn),
      limit: { calls: 1000, bytes: 200 * MIB },
      human: !bundled,
    },
    // An edit shows the lines around it, and a move gives a file another name.
    {
      id: 'write',
      tools: writers,
      paths: write.map(allIn),
      except: [...SECRETS, ...guarded],
      limit: { calls: 1000, ...writtenBytes },
    },
    {
      id: 'reviewed',
      tools: others.filter((tool) => !onFolders(tool)),
      paths: write.map(allIn),
      except: [...SECRETS, ...guarded],
      limit: { calls: 100 },
      human: true,
    },
    {
      id: 'reviewed-folders',
      tools: others.filter(onFolders),
      paths: write.map(allIn),
      except: guarded,
      limit: { calls: 100 },
      human: true,
    },
  ];
}

/** Staging and committing change no file of the work tree. A checkout may change any, so it waits for a person. */
function gitDrafts(tools: Tool[], repository: string, { read, write }: Wishes): Draft[] {
  if (!read.some((folder) => within(repository, folder)))
    throw new Error(`The git server shows all of ${repository}, so --read must cover that folder.`);
  const writable = write.filter((folder) => overlap(folder, repository));
  const of = (effect: string): Tool[] =>
    tools.filter((tool) => classOf(tool) === effect && (effect === 'read' || writable.length > 0));
  const paths = writable.map(allIn);
  return [
    {
      id: 'read',
      tools: of('read'),
      paths: [allIn(repository)],
      except: SECRETS,
      limit: { calls: 5000, bytes: 200 * MIB },
    },
    { id: 'write', tools: of('write'), paths, except: SECRETS, limit: { calls: 1000 } },
    { id: 'reviewed', tools: of('update'), paths, limit: { calls: 100 }, human: true },
  ];
}

/** Another repository, even one inside the project, has settings with which git would run any command. */
function inRepository(card: PlannedCard, repository: string): PlannedCard {
  const args = Object.fromEntries(card.tools.map((tool) => [tool, { repo_path: [repository] }]));
  return { ...card, scope: { ...card.scope, args } };
}

/** A resource that is no file could be anything, so it waits for a person until the user names it in the scope. */
function contentCards({ subject, ttl, read, resources, prompts }: Wishes): PlannedCard[] {
  const tools = [resources, prompts].filter((tool) => tool !== undefined);
  const scope = { paths: read.map(allIn), except: SECRETS, resources: ['prompt:*'] };
  const limit = { calls: 1000, bytes: 200 * MIB };
  return tools.length > 0
    ? [{ id: 'content', subject, tools, operations: ['read'], scope, limit, ttl, otherwise: 'review' }]
    : [];
}

export function mcpCards(tools: Tool[], given: Wishes): PlannedCard[] {
  const wishes = { ...given, read: [...new Set(given.read)], write: [...new Set(given.write)] };
  const { repository } = wishes;
  const cards = (repository ? gitDrafts(tools, repository, wishes) : toolDrafts(tools, wishes))
    .filter((draft) => draft.tools.length > 0)
    .map((draft) => cardOf(draft, wishes));
  return repository ? cards.map((card) => inRepository(card, repository)) : [...contentCards(wishes), ...cards];
}
