// Codex spells a server in its own way, and fills in no `${VARIABLE}`. It passes on the variables that `env_vars` names.

import { isRecord } from '@permit/contracts';

type Entry = Record<string, unknown>;

const pairsOf = (table: unknown): [string, unknown][] => (isRecord(table) ? Object.entries(table) : []);
const reference = (variable: unknown): string => `\${${variable}}`;
const referredTo = (value: unknown, prefix = ''): string | undefined =>
  new RegExp(`^${prefix}\\$\\{(\\w+)\\}$`).exec(String(value))?.[1];

/** Empty tables and lists are left out. */
const filled = (fields: Record<string, object>): Entry =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => Object.keys(value).length > 0));

/** The entry as other clients have it. */
export function fromCodex({
  env,
  env_vars,
  http_headers,
  env_http_headers,
  bearer_token_env_var,
  ...rest
}: Entry): Entry {
  const passed: unknown[] = Array.isArray(env_vars) ? env_vars : [];
  const variables = passed.filter((one) => typeof one === 'string').map((name) => [name, reference(name)]);
  const headers = [
    ...pairsOf(http_headers),
    ...pairsOf(env_http_headers).map(([header, variable]) => [header, reference(variable)]),
    ...(bearer_token_env_var ? [['Authorization', `Bearer ${reference(bearer_token_env_var)}`]] : []),
  ];
  return {
    ...rest,
    ...filled({
      env: Object.fromEntries([...variables, ...pairsOf(env)]),
      env_vars: passed.filter((one) => typeof one !== 'string'),
      headers: Object.fromEntries(headers),
    }),
  };
}

export function toCodex({ type: _, env, env_vars = [], headers, ...rest }: Entry): Entry {
  if (rest.url !== undefined) {
    const [, bearer] = pairsOf(headers).find(([header]) => header === 'Authorization') ?? [];
    const token = referredTo(bearer, 'Bearer ');
    const others = pairsOf(headers).filter(([header]) => !token || header !== 'Authorization');
    return {
      ...rest,
      ...(token && { bearer_token_env_var: token }),
      ...filled({
        http_headers: Object.fromEntries(others.filter(([, value]) => !referredTo(value))),
        env_http_headers: Object.fromEntries(
          others.map(([header, value]) => [header, referredTo(value)]).filter(([, name]) => name),
        ),
      }),
    };
  }
  // The proxy itself fills in the variables of a header.
  const passed = pairsOf(env).flatMap(([name, value]) => {
    const variable = referredTo(value, '(?:Bearer )?');
    return variable === name || (variable && name.startsWith('PERMIT_HEADER_')) ? [variable] : [];
  });
  return {
    ...rest,
    ...filled({
      env: Object.fromEntries(pairsOf(env).filter(([name, value]) => value !== reference(name))),
      env_vars: [...new Set([...passed, ...(env_vars as unknown[])])],
    }),
  };
}
