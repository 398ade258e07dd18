import { resolve } from 'node:path';
import { effectClass, type Tool } from '@permit/contracts';
import type { PlannedCard } from './cards.ts';
import { examplesIn, guardedPaths, SECRETS } from './excepted.ts';
import { isFile } from './launch.ts';

const MIB = 1024 * 1024;

interface Wishes {
  subject: string;
  ttl: string;
  read: string[];
  write: string[];
  /** The server's command, whose own files the agent must not rewrite. */
  command: string[];
  /** It is the filesystem server, which only lists the names in a folder, and whose moves the proxy looks through. */
  bundled: boolean;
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
export function mcpCards(tools: Tool[], wishes: Wishes): PlannedCard[] {
  const { command, bundled } = wishes;
  const [read, write] = [[...new Set([...wishes.read, ...wishes.write])], [...new Set(wishes.write)]];
  // npx looks in these two first, so they decide what the client starts next time.
  const guarded = guardedPaths(write, [...command.filter(isFile), resolve('node_modules'), resolve('.npmrc')]);

  const reading = tools.filter((tool) => classOf(tool) === 'read');
  const readers = reading.filter((tool) => !onFolders(tool));
  const writing = tools.filter(
    (tool) => ['write', 'update'].includes(classOf(tool)) && onFiles(tool) && (bundled || !onFolders(tool)),
  );
  const writers = write.length > 0 ? writing : [];
  const others = tools.filter((tool) => !reading.includes(tool) && !writing.includes(tool));
  const writtenBytes = writers.some((tool) => takes(tool, /^quantity:bytes$/)) && { bytes: 50 * MIB };
  const examples = (id: string, named: Tool[], folders: string[]): Draft => ({
    id,
    tools: named.filter((tool) => onFiles(tool) && !onFolders(tool) && !hasOtherTargets(tool)),
    paths: folders.flatMap(examplesIn),
    limit: { calls: 200 },
  });

  const drafts: Draft[] = [
    // First, because a refusal names the newest card that the call failed on.
    examples('read-examples', readers, read),
    { ...examples('write-examples', writers, write), except: guarded },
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
    { id: 'reviewed', tools: others, paths: write.map(allIn), except: guarded, limit: { calls: 100 }, human: true },
  ];
  return drafts.filter((draft) => draft.tools.length > 0).map((draft) => cardOf(draft, wishes));
}
