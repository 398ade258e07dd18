// Which words of a task runner are tasks, and which go on to the task.

import { literal } from '../effects.ts';
import { has, valuesOf } from '../options.ts';
import { guess } from '../paths.ts';
import { runTask } from '../tasks.ts';
import { each, HANDLED, type Rule, TOKEN, textsOf } from './rule.ts';

/** A task may start with the name of a module, which says nothing of what the task does. What follows `--` goes on to the task. */
const tasksAfter =
  (module: RegExp, role?: string): Rule =>
  ({ operands, beforeDashes, name, options }, place) => {
    if (options.some(({ option }) => option.operands)) return undefined;
    for (const [index, arg] of operands.entries()) {
      if (index >= beforeDashes && !name.startsWith('gradle')) guess(arg, place);
      else runTask({ ...arg, text: arg.text.replace(module, '') }, place, role);
    }
    return HANDLED;
  };

/** With `--build`, each further word is a target, or an option of the build tool. */
const cmake: Rule = (invocation) => {
  const [folder] = textsOf(valuesOf(invocation, '-build'));
  if (folder === undefined) return undefined;
  const isValue = (text: string, index: number): boolean =>
    /^-j\d*$/.test(text) || (index === 0 && folder === '--preset');
  return { operands: invocation.operands.map(({ text }, index) => (isValue(text, index) ? 'text' : 'make-target')) };
};

export const TASK_RUNNERS: Record<string, Rule> = {
  ...each('gradle,gradlew', tasksAfter(/^[\w:.-]*:/, 'gradle-task')),
  ...each('nx run,moon run', tasksAfter(/^[\w@/.-]*:/)),
  ...each('turbo,turbo run,task', tasksAfter(/^[\w@/.-]+#/)),
  ...each('tox,tox run,tox r,nox', ({ operands, beforeDashes }) => ({
    operands: operands.map(({ text }, index) =>
      index >= beforeDashes ? 'guess' : text === 'auto' ? 'text' : 'environment',
    ),
  })),
  ...each('mise,mise run,mise r', ({ operands }) =>
    operands.some(({ text }) => text === ':::') ? { does: 'unknown' } : undefined,
  ),
  // A path is no recipe's name. A recipe puts its arguments into a script as they are, so only a plain one counts.
  just: ({ operands, options }) =>
    options.some(({ option }) => option.operands)
      ? undefined
      : {
          operands: operands.map(({ text }, index) =>
            index > 0 && /^[\w-]*[./][\w./:-]*$/.test(text) ? 'guess' : 'task',
          ),
        },
  gotestsum({ operands, beforeDashes }, place) {
    if (beforeDashes !== 0) return undefined;
    place.run([literal('go'), literal('test'), ...operands], place);
    return HANDLED;
  },
  cmake,
  // With `-t`, the words are what the tool is asked about.
  ninja: (invocation) => (has(invocation, '-t') ? { operands: ['text*'] } : undefined),
  // Its other variables can hold a token.
  'go env': ({ operands }) =>
    operands.length === 0 || textsOf(operands).some((name) => /PROXY|AUTH|\*/.test(name))
      ? { does: 'unknown' }
      : undefined,
  'go list': ({ operands }) => (operands.some(({ text }) => text.includes('@')) ? { does: 'fetch' } : undefined),
  // A file in place of a package's name could give any options.
  'pkg-config': ({ operands }) => ({
    prints: textsOf(operands).every((name) => /^\w[\w.+-]*$/.test(name) && !name.endsWith('.pc')) ? TOKEN : undefined,
  }),
};
