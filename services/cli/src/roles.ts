const ROLES = ['api', 'intake', 'reconciler'] as const;

type Role = (typeof ROLES)[number];

/** What a server is to run. By default, all that it can. */
export function rolesOf(given: string | undefined, hasKafka: boolean): Set<Role> {
  if (given === undefined) return new Set(ROLES.filter((role) => hasKafka || role !== 'intake'));
  const roles = given.split(',').map((name) => ROLES.find((role) => role === name.trim()));
  if (roles.includes(undefined)) throw new Error(`--roles takes one or more of ${ROLES.join(',')}.`);
  if (roles.includes('intake') && !hasKafka) throw new Error('The intake needs brokers. Give them with --kafka.');
  return new Set(roles as Role[]);
}
