// A task runner's scripts are told apart by name, since any of them may run anything.

import { type Arg, isCertain, type Place } from './effects.ts';
import { TASK_NAMES } from './table/values.ts';
import { exportPair } from './variables.ts';

const wordsOf = (text: string): Set<string> => new Set(text.split(/\s+/));

/** A name that starts or ends with one of these builds, tests, lints or formats. */
const ROUTINE =
  wordsOf(`build compile assemble bundle test tests spec unit unittest e2e coverage cov bench benchmark lint linter format
  fmt check checks typecheck typechecks types typing verify validate vet tsc eslint prettier biome stylelint knip vitest jest pytest mypy
  pyright ruff flake8 clippy spotless checkstyle ktlint detekt javadoc jacoco`);

/** Routine only among each other: `clean` is, and `clean-users` is not. */
const ROUTINE_ALONE = wordsOf(
  'all ci configure autogen clean fix tidy docs doc generate gen codegen package jar classes precommit pre commit help tasks dependencies dependency tree',
);

/** A name with one of these does more than that. */
const RISKY =
  wordsOf(`deploy deployment publish release push upload ship promote sync send notify rollback migrate migration migrations
  seed reset drop delete destroy purge wipe nuke prune remove db database prod production staging live remote cloud docker image install
  uninstall secret secrets connected flyway liquibase jib`);

export function isRoutine(name: string): boolean {
  if (!/^[\w:#*-]+$/.test(name)) return false;
  const words = (name.replace(/([a-z])([A-Z])/g, '$1 $2').match(/[A-Za-z\d]+/g) ?? []).map((word) =>
    word.toLowerCase(),
  );
  // A production build is still only a build.
  const rest = /^(build|assemble)$/.test(words[0] ?? '')
    ? words.filter((word) => !/^(prod|production|release)$/.test(word))
    : words;
  if (words.length === 0 || rest.some((word) => RISKY.has(word))) return false;
  return (
    ROUTINE.has(words[0] as string) ||
    ROUTINE.has(words.at(-1) as string) ||
    words.every((word) => ROUTINE_ALONE.has(word))
  );
}

/** Maven fetches the plugin that a goal starts with, so only the plugins that are listed for it count. */
const builds = (name: string, role: string): boolean =>
  TASK_NAMES[role]?.().test(name) || (isRoutine(name) && !(role === 'maven-goal' && name.includes(':')));

export function runTask(task: Arg, place: Place, role = 'task'): void {
  // A number is the value of `-j`.
  const isNumber = task.kind === 'token' ? /^"?\$\(nproc\)"?$/.test(task.text) : /^\d+$/.test(task.text);
  if (isNumber || exportPair(task, place)) return;
  place.effects.note(!isCertain(task) ? 'unclear' : builds(task.text, role) ? 'build' : 'run', task.text);
}
