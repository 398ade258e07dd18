import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { effectClass, type Tool } from '@permit/contracts';
import type { CardPlan } from './cards.ts';
import { guardedPaths } from './project.ts';

const MIB = 1024 * 1024;

export interface Wishes {
  subject: string;
  ttl: string;
  read: string[];
  write: string[];
  /** The server's command, whose own files the agent must not rewrite. */
  command: string[];
}

export const isFile = (path: string): boolean => path.startsWith('/') && existsSync(path) && statSync(path).isFile();

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

/** The command as it must be written for a client that starts it elsewhere, with another PATH. */
export function anchored([program = '', ...args]: string[], takesFolders: boolean): string[] {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => resolve(folder, program));
  const found = /^https?:/i.test(program) ? program : program.includes('/') ? resolve(program) : onPath.find(isProgram);
  const isPath = (arg: string): boolean => (takesFolders || /[./]/.test(arg)) && existsSync(arg);
  return [found ?? program, ...args.map((arg) => (isPath(arg) ? resolve(arg) : arg))];
}

/** Reads go by. So do changes to files in the folders to write. Anything else waits for a person, call by call. */
export function cardsFor(tools: Tool[], { subject, ttl, read, write, command }: Wishes): CardPlan['cards'] {
  // npx looks in these two first, so they decide what the client starts next time.
  const programs = [...command.filter(isFile), resolve('node_modules'), resolve('.npmrc')];
  const isRead = ({ effect }: Tool): boolean => effectClass(effect) === 'read';
  const onFiles = ({ facts }: Tool): boolean => Object.values(facts).some((kind) => kind === 'path' || kind === 'tree');
  const writesFiles = (tool: Tool): boolean => onFiles(tool) && ['write', 'update'].includes(effectClass(tool.effect));
  const base = (id: string, named: Tool[], folders: string[]): Omit<CardPlan['cards'][number], 'limit'> => {
    const paths = [...new Set(folders)].map((folder) => `${folder}/**`);
    const except = id === 'read' ? [] : guardedPaths(folders, programs);
    const scope = named.some(onFiles) && paths.length > 0 ? { paths, ...(except.length > 0 && { except }) } : {};
    const operations = [...new Set(named.map(({ effect }) => effectClass(effect)))];
    // A target that is no path, such as a host, goes to a person until the user names it in the scope.
    const hasOtherTargets = named.some(({ facts }) =>
      Object.values(facts).some((kind) => !/^(path|tree|value|quantity:.*)$/.test(kind)),
    );
    return {
      id,
      subject,
      tools: named.map(({ name }) => name),
      operations,
      scope,
      ttl,
      ...(hasOtherTargets && { otherwise: 'review' }),
    };
  };
  const writers = write.length > 0 ? tools.filter(writesFiles) : [];
  const countsBytes = writers.some(({ facts }) => Object.values(facts).includes('quantity:bytes'));
  const others = base(
    'reviewed',
    tools.filter((tool) => !isRead(tool) && !writesFiles(tool)),
    write,
  );
  const cards: CardPlan['cards'] = [
    { ...base('read', tools.filter(isRead), [...read, ...write]), limit: { calls: 5000, bytes: 200 * MIB } },
    { ...base('write', writers, write), limit: { calls: 1000, ...(countsBytes && { bytes: 50 * MIB }) } },
    { ...others, limit: { calls: 100 }, requires_human_for: others.operations },
  ];
  return cards.filter((card) => card.tools.length > 0);
}
