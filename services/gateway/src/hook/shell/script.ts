// Follows a command line through chains, pipes, loops and substitutions, with its folder and its variables.

import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { isFolder, realPath } from '@permit/client';
import type * as Syntax from 'unbash';
import { type Arg, Effects, isCertain, literal, type Place, TooMuch } from './effects.ts';
import { list, pathsOf, touch } from './paths.ts';
import { judgeProgram } from './program.ts';
import { either, merge, type Outcome, type State, settled, withVariable } from './state.ts';
import type { Table } from './table.ts';
import { exportVariable, setVariable } from './variables.ts';
import { arithmetic, expandText, expandWord, isNumber, type Surroundings } from './words.ts';

const LIMITS = { characters: 128 * 1024, commands: 2000, nesting: 16, folders: 8, arguments: 5000 };

type Node = Syntax.Statement | Syntax.Statement['command'] | Syntax.CompoundList;

const discardsErrors = ({ descriptor, target }: Syntax.Redirect): boolean =>
  descriptor?.type === 'FileDescriptor' && descriptor.value === 2 && target?.text === '/dev/null';

class Reader {
  readonly effects = new Effects();
  readonly #table: Table;
  readonly #home: string;
  #commands = 0;
  #nesting = 0;
  /** Whether positions are those of the line itself, and not of a script within a string. */
  #inLine = true;
  /** The states at each `break` and `continue` so far. */
  readonly #jumps: State[] = [];

  constructor(table: Table, home: string) {
    this.#table = table;
    this.#home = home;
  }

  #nested<Result>(inLine: boolean, work: () => Result): Result {
    if (++this.#nesting > LIMITS.nesting) throw new TooMuch();
    const outer = this.#inLine;
    this.#inLine &&= inLine;
    const result = work();
    this.#inLine = outer;
    this.#nesting--;
    return result;
  }

  #place({ cwds }: State, input?: Arg): Place {
    return {
      effects: this.effects,
      cwds,
      home: this.#home,
      input,
      run: (args, place) => this.#nested(true, () => judgeProgram(args, place, this.#table)),
      runScript: (text, place) => this.#nested(false, () => this.text(text, place.cwds)),
    };
  }

  #around(state: State): Surroundings {
    const substitute: Surroundings['substitute'] = (script, source) =>
      this.#nested(!source.startsWith('`'), () => this.effects.apart(() => this.#script(script, source, state)));
    return { effects: this.effects, home: this.#home, ...state, substitute };
  }

  #expand(word: Syntax.Word, state: State): Arg[] {
    const args = expandWord(word, this.#around(state));
    const end = this.#inLine && args.length === 1 ? word.end : undefined;
    return args.map((arg) => ({ ...arg, end }));
  }

  #value(word: Syntax.Word, state: State): Arg {
    return expandWord(word, this.#around(state), true)[0] as Arg;
  }

  text(text: string, cwds: string[]): void {
    if (text.length > LIMITS.characters) throw new TooMuch();
    if (/[^\t\n -~\xa0-\uffff]/.test(text)) this.effects.note('unclear', 'a control character');
    const { parse } = createRequire(import.meta.url)('unbash') as typeof Syntax;
    this.#script(parse(text), text, { cwds, variables: new Map() });
  }

  #script(script: Syntax.ParsedScript | undefined, source: string, state: State): Arg | undefined {
    if (!script || script.errors?.length) this.effects.note('unclear', source);
    return this.#sequence(script?.commands ?? [], state).prints;
  }

  #sequence(statements: readonly Syntax.Statement[], state: State, input?: Arg): Outcome {
    let last = either(state);
    for (const statement of statements) last = this.#node(statement, settled(last), input);
    return statements.length === 1 ? last : { ...last, prints: undefined };
  }

  #node(node: Node, state: State, input?: Arg): Outcome {
    if (++this.#commands > LIMITS.commands || state.cwds.length > LIMITS.folders) throw new TooMuch();
    switch (node.type) {
      case 'Command':
        return this.#command(node, state, input);
      case 'Statement': {
        const outcome = this.#node(node.command, state, input);
        return node.background ? either(state) : outcome;
      }
      case 'CompoundList':
        return this.#sequence(node.commands, state, input);
      case 'BraceGroup':
        return this.#node(node.body, state, input);
      case 'Subshell':
        return either(state, this.#node(node.body, state, input).prints);
      case 'Redirected': {
        const redirected = this.#redirect(node.redirects, state, input);
        return either(merge(state, settled(this.#node(node.command, state, redirected))));
      }
      case 'AndOr':
        return this.#chain(node, state, input);
      case 'Pipeline':
        return this.#pipeline(node, state, input);
      case 'If':
        return this.#branches(node, state);
      case 'Case': {
        for (const word of [node.word, ...node.items.flatMap(({ pattern }) => pattern)]) this.#value(word, state);
        return either(node.items.reduce((before, { body }) => merge(before, settled(this.#node(body, before))), state));
      }
      case 'For':
        return this.#for(node, state);
      case 'While':
        return this.#repeat(state, (before) => {
          const { ok, failed } = this.#node(node.clause, before, input);
          return merge(failed, ok, settled(this.#node(node.body, node.kind === 'while' ? ok : failed)));
        });
      case 'TestCommand':
        this.#test(node.expression, state);
        return either(state);
      case 'ArithmeticCommand':
        arithmetic(node.body, `((${node.body}))`, this.#around(state));
        return either(state);
      default:
        this.effects.note(
          'unclear',
          node.type === 'Function' ? `the function ${node.name.text}` : 'this kind of command',
        );
        return either(state);
    }
  }

  #chain({ commands: [first, ...rest], operators }: Syntax.AndOr, state: State, input?: Arg): Outcome {
    let { ok, failed } = this.#node(first as Node, state, input);
    for (const [index, command] of rest.entries()) {
      const isAnd = operators[index] === '&&';
      const next = this.#node(command, isAnd ? ok : failed);
      [ok, failed] = isAnd ? [next.ok, merge(failed, next.failed)] : [merge(ok, next.ok), next.failed];
    }
    return { ok, failed };
  }

  #pipeline({ commands, operators }: Syntax.Pipeline, state: State, input?: Arg): Outcome {
    let last = either(state, input);
    for (const [index, command] of commands.entries()) {
      const piped = operators[index - 1] === '|' ? last.prints : undefined;
      last = this.#node(command, state, index === 0 ? input : (piped ?? { kind: 'text', text: 'its input' }));
    }
    // The last command runs in the shell itself in zsh, and in a copy of it in bash.
    return either(merge(state, settled(last)), last.prints);
  }

  #branches(node: Syntax.If, state: State): Outcome {
    const ends: State[] = [];
    let untaken = state;
    for (const { clause, then } of [node, ...node.elif]) {
      const { ok, failed } = this.#node(clause, untaken);
      ends.push(settled(this.#node(then, ok)));
      untaken = failed;
    }
    return either(merge(...ends, node.else ? settled(this.#node(node.else, untaken)) : untaken));
  }

  /** Follows a loop of unknown length until another round would change nothing. */
  #repeat(state: State, round: (before: State) => State): Outcome {
    const keyOf = ({ cwds, variables }: State): string => JSON.stringify([cwds, [...variables]]);
    for (let before = state; ; ) {
      const after = merge(before, round(before), ...this.#jumps);
      if (keyOf(after) === keyOf(before)) return either(after);
      before = after;
    }
  }

  #for({ name, wordlist, body }: Syntax.For, state: State): Outcome {
    const values = wordlist?.flatMap((word) => this.#expand(word, state)) ?? [{ kind: 'unknown', text: '$@' }];
    const round = (before: State, value: Arg): State => {
      setVariable(name.text, value, this.#place(before));
      return settled(this.#node(body, withVariable(before, name.text, value)));
    };
    let current = state;
    for (const value of values) {
      current = isCertain(value)
        ? merge(round(current, value), ...this.#jumps)
        : this.#repeat(current, (before) =>
            round(before, value.kind === 'unknown' ? { ...value, kind: 'text' } : value),
          ).ok;
    }
    return either(current);
  }

  #test(expression: Syntax.TestExpression, state: State): void {
    switch (expression.type) {
      case 'TestUnary': {
        const operand = this.#value(expression.operand, state);
        if (expression.operator === '-v') this.effects.note('unclear', '-v');
        else if (!/^-[nz]$/.test(expression.operator) && isCertain(operand)) list(operand, this.#place(state));
        return;
      }
      case 'TestBinary': {
        const sides = [expression.left, expression.right].map((word) => this.#value(word, state));
        // These evaluate their sides as expressions.
        if (/^-(eq|ne|[lg][te])$/.test(expression.operator) && !sides.every(isNumber))
          this.effects.note('unclear', expression.operator);
        return;
      }
      case 'TestLogical':
        for (const side of expression.operands) this.#test(side, state);
        return;
      default:
        this.#test(expression.type === 'TestNot' ? expression.operand : expression.expression, state);
    }
  }

  /** Gives what standard input holds afterwards. */
  #redirect(redirects: readonly Syntax.Redirection[], state: State, piped?: Arg): Arg | undefined {
    const place = this.#place(state);
    let input = piped;
    for (const redirect of redirects) {
      const { descriptor } = redirect;
      if (descriptor?.type === 'FileDescriptorVariable') this.effects.note('unclear', `{${descriptor.name}}`);
      const isInput = descriptor === undefined || (descriptor.type === 'FileDescriptor' && descriptor.value === 0);
      let content: Arg | undefined;
      if (redirect.type === 'HereDoc') {
        const { text, parts } = redirect.body;
        if (!redirect.closing) this.effects.note('unclear', 'a here-document that does not end');
        content = parts && !redirect.delimiter?.quoted ? expandText(parts, text, this.#around(state)) : literal(text);
        // The shell takes out leading tabs, and escapes that the parser has left in.
        if (redirect.operator === '<<-' || (!redirect.delimiter?.quoted && text.includes('\\')))
          content = { kind: 'text', text: '<<' };
      } else if (!redirect.target) {
        this.effects.note('unclear', redirect.operator);
      } else if (redirect.type === 'HereString') {
        content = this.#value(redirect.target, state);
      } else if (!redirect.operator.endsWith('&') || !/^(\d+|-)$/.test(redirect.target.text)) {
        const effect = redirect.operator === '<' ? 'read' : 'write';
        const before = this.effects.touches.length;
        for (const target of this.#expand(redirect.target, state)) touch(target, effect, place);
        if (effect === 'write' && this.effects.touches.length > before) this.effects.note('write', redirect.operator);
        // With a device for its input, ripgrep searches its folder.
        if (effect === 'read' && isInput)
          input = this.effects.touches.length > before ? { kind: 'text', text: '<' } : undefined;
      } else if (redirect.operator === '<&' && isInput) {
        input = undefined;
      }
      if (isInput && content) input = content;
    }
    return input;
  }

  #assigned({ value, append, index, text }: Syntax.Assignment, state: State): Arg {
    if (value.type === 'Word' && !append && !index) return this.#value(value, state);
    this.effects.note('unclear', text);
    return { kind: 'text', text };
  }

  #command(node: Syntax.Command, outer: State, piped?: Arg): Outcome {
    // Arithmetic in a word may assign.
    let state = { ...outer, variables: new Map(outer.variables) };
    const words = node.name ? [node.name, ...node.args] : [];
    const args = words.flatMap((word) => (word.type === 'Word' ? this.#expand(word, state) : [literal(word.text)]));
    if (args.length > LIMITS.arguments) throw new TooMuch();
    const assignments = [...node.prefix, ...node.args].filter((part) => part.type === 'Assignment');
    const name = args[0] && isCertain(args[0]) ? args[0].text : undefined;
    const lasting = args.length === 0 || name === 'export';
    const values = assignments.map((assignment) => {
      const value = this.#assigned(assignment, state);
      if (lasting) state = withVariable(state, assignment.name, value);
      return value;
    });
    // A POSIX shell ends the command at `&>`, and would run a later word as a program.
    const cut = node.redirects.find(({ operator }) => operator.startsWith('&'));
    if (cut && words.some(({ pos }) => pos > cut.pos)) this.effects.note('unclear', cut.operator);

    return this.effects.within(args, () => {
      const place = this.#place(state, this.#redirect(node.redirects, outer, piped));
      const judge = args.length === 0 ? setVariable : exportVariable;
      for (const [index, { name }] of assignments.entries()) judge(name, values[index] as Arg, place);
      const outcome = this.#builtIn(name, args.slice(1), node, state, place);
      if (outcome || args.length === 0) this.effects.note('read', name ?? '=');
      if (outcome) return outcome;
      const prints = judgeProgram(args, place, this.#table);
      const redirectsOutput = node.redirects.some(
        (one) => one.type === 'Redirect' && one.operator.includes('>') && !discardsErrors(one),
      );
      return either(state, redirectsOutput ? undefined : prints);
    });
  }

  /** The commands that change the shell itself. */
  #builtIn(
    name: string | undefined,
    args: Arg[],
    node: Syntax.Command,
    state: State,
    place: Place,
  ): Outcome | undefined {
    switch (name) {
      case 'cd':
        return this.#changeFolder(args, state, place);
      case 'pushd':
      case 'popd': {
        // Only the last folder of the stack is followed.
        const unknown: Arg = { kind: 'text', text: name };
        const target = name === 'pushd' ? args[0] : args.length === 0 ? state.variables.get('DIRSTACK') : undefined;
        const { ok, failed } = this.#changeFolder([target ?? unknown, ...args.slice(1)], state, place);
        return {
          ok: withVariable(ok, 'DIRSTACK', (name === 'pushd' && ok.variables.get('OLDPWD')) || unknown),
          failed,
        };
      }
      case 'exit':
        return either({ ...state, ended: true });
      case 'break':
      case 'continue':
        this.#jumps.push(state);
        return either(state);
      case 'export':
        return node.args.length > 0 && node.args.every(({ type }) => type === 'Assignment') ? either(state) : undefined;
      case 'read': {
        const names = args.filter(({ text }) => text !== '-r');
        if (!names.every((arg) => arg.kind === 'literal' && /^[A-Za-z_]\w*$/.test(arg.text))) return undefined;
        const line: Arg =
          place.input?.kind === 'names' && names.length === 1 ? place.input : { kind: 'text', text: 'a line' };
        for (const { text } of names) setVariable(text, line, place);
        return either(names.reduce((before, { text }) => withVariable(before, text, line), state));
      }
      default:
        return undefined;
    }
  }

  #changeFolder([given = literal(this.#home), extra]: Arg[], state: State, place: Place): Outcome {
    const target = (given.text === '-' && state.variables.get('OLDPWD')) || given;
    if (
      extra ||
      !isCertain(target) ||
      /^[-+]/.test(target.text) ||
      (process.env.CDPATH && !/^[./]/.test(target.text))
    ) {
      this.effects.note('unclear', `cd ${target.text}`);
      return either(state);
    }
    // The shell takes `..` before links where that leads somewhere, and after them where it does not.
    const paths = pathsOf(target.text, place);
    const [left = '', another] = state.cwds;
    const ok = {
      ...withVariable(state, 'OLDPWD', another ? { kind: 'text', text: '-' } : { kind: 'expanded', text: left }),
      cwds: [
        ...new Set(paths.flatMap((path) => (path.includes('..') ? [resolve(path), realPath(path)] : resolve(path)))),
      ],
    };
    const isSure = paths.every(isFolder) && !this.effects.touches.some(({ effect }) => effect === 'write');
    return { ok, failed: isSure ? { ...state, ended: true } : state };
  }
}

/** What a command line does when it starts in `cwd`. It looks at the file system, and runs nothing of the line. */
export function readLine(line: string, cwd: string, home: string, table: Table): Effects {
  const reader = new Reader(table, home);
  try {
    reader.text(line, [cwd]);
  } catch (error) {
    if (!(error instanceof TooMuch || error instanceof RangeError)) throw error;
    reader.effects.note('unclear', 'a line this long or deep');
  }
  return reader.effects;
}
