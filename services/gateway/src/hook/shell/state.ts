// What is known of the shell at a point in a line: its folder and its variables.

import type { Arg } from './effects.ts';
import { isNumber } from './words.ts';

export interface State {
  cwds: string[];
  variables: Map<string, Arg>;
  /** The shell has exited. What follows is judged all the same. */
  ended?: boolean;
}

/** The shell's state if a command succeeds, and if it fails. */
export interface Outcome {
  ok: State;
  failed: State;
  prints?: Arg;
}

export const either = (state: State, prints?: Arg): Outcome => ({ ok: state, failed: state, prints });

/** The state after one of several ways was taken. */
export function merge(...states: State[]): State {
  const live = states.some(({ ended }) => !ended) ? states.filter(({ ended }) => !ended) : states;
  if (new Set(live).size === 1) return live[0] as State;
  const variables = new Map<string, Arg>();
  for (const name of new Set(live.flatMap((state) => [...state.variables.keys()]))) {
    const values = live.map((state) => state.variables.get(name));
    const isSame = new Set(values.map((value) => JSON.stringify(value))).size === 1;
    // Where one way leaves it unset, it has the value that it had in the environment.
    if (values.includes(undefined) && Object.hasOwn(process.env, name)) continue;
    variables.set(name, isSame ? (values[0] as Arg) : { kind: values.every(isNumber) ? 'token' : 'text', text: name });
  }
  return { cwds: [...new Set(live.flatMap(({ cwds }) => cwds))], variables };
}

export const settled = ({ ok, failed }: Outcome): State => merge(ok, failed);

export const withVariable = (state: State, name: string, value: Arg): State => ({
  ...state,
  variables: new Map(state.variables).set(name, value),
});
