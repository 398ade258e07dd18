import { asList, Id, isRecord, type KeyKind, own, Problem, TenantName } from '@permit/contracts';
import type { Access } from '@permit/ledger';

/** How an issuer's claims say who someone is, and what they may do. */
export interface ClaimOptions {
  /** Default: `sub`. */
  subjectClaim?: string;
  /** Default: `tenant`. */
  tenantClaim?: string;
  /** The one tenant of an issuer whose tokens name none. A token that names another is refused. */
  tenant?: string;
  /** Default: `roles`. It holds a list, or names between spaces unless it is also the groups claim. */
  rolesClaim?: string;
  /** Default: `groups`. It holds a list, or one name. */
  groupsClaim?: string;
  /** Default: `permit.approver`. */
  approverRole?: string;
  /** Default: `permit.auditor`. */
  auditorRole?: string;
}

type Claims = Record<string, unknown>;

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Whoever could alter the issuer's answers on their way here could be any user. */
export function secureUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK.test(url.hostname))) return url;
  throw new Error(`The OIDC issuer and its keys need https, or http on loopback: ${text}`);
}

export const refused = (why: string): Problem => new Problem('unauthenticated', `This token is refused: ${why}.`);

/** A claim by its whole name, such as a URL, or else by a dotted path. */
const claimOf = (claims: Claims, name: string): unknown =>
  own(claims, name) ??
  name.split('.').reduce<unknown>((value, step) => (isRecord(value) ? own(value, step) : undefined), claims);

/** Some issuers number their users, groups and tenants. */
const nameOf = (claim: unknown): unknown => (Number.isSafeInteger(claim) ? String(claim) : claim);

/** The access that verified claims give: these kinds, and an approver's or an auditor's if the roles say so. */
export function accessOf(claims: Claims, options: ClaimOptions, always: KeyKind[]): Access {
  const { subjectClaim = 'sub', tenantClaim = 'tenant', tenant: only } = options;
  const { rolesClaim = 'roles', groupsClaim = 'groups' } = options;
  const { approverRole = 'permit.approver', auditorRole = 'permit.auditor' } = options;
  const subject = Id.safeParse(nameOf(claimOf(claims, subjectClaim))).data;
  const tenant = TenantName.safeParse(nameOf(claimOf(claims, tenantClaim)) ?? only).data;
  if (subject === undefined) throw refused(`its claim ${subjectClaim} names no subject`);
  // Where people type their own address, one could type a colleague's. Some issuers send the flag as text.
  if (subjectClaim === 'email' && String(claims.email_verified) === 'false')
    throw refused('its email address is not verified');
  if (tenant === undefined || tenant !== (only ?? tenant))
    throw refused(`its claim ${tenantClaim} names no tenant that is served here`);

  const given = claimOf(claims, rolesClaim);
  // A group's name may have spaces in it, so it is never split: "former approvers" does not hold "approvers".
  const groups = asList(claimOf(claims, groupsClaim))
    .map(nameOf)
    .filter((name) => typeof name === 'string');
  const roles = rolesClaim === groupsClaim ? groups : typeof given === 'string' ? given.split(' ') : asList(given);
  const kinds = [...always];
  if (roles.includes(approverRole)) kinds.push('approver');
  if (roles.includes(auditorRole)) kinds.push('auditor');
  if (kinds.length === 0) {
    const why = `${subject} has neither ${approverRole} nor ${auditorRole} in the claim ${rolesClaim}`;
    throw new Problem('forbidden', `${why}. Ask whoever runs your identity provider for one.`);
  }
  return { tenant, actor: `user:${subject}`, subject, kinds, groups };
}
