import * as C from '@permit/contracts';
import * as z from 'zod';
import { oneOrList, withDocuments } from './lists.ts';
import type { Route } from './route.ts';

const Definitions = oneOrList(z.union([C.CatalogDocument, C.RoleDocument]));
const applying = {
  method: 'POST',
  keys: [],
  body: Definitions,
  answer: C.ApplyAnswer,
  documents: true,
  handle: (session, { body }) => withDocuments(body, (documents) => session.apply(documents)),
} satisfies Partial<Route>;
const ending = { method: 'POST', answer: C.ChangeAnswer, urgent: true } as const;

export const RIGHTS_ROUTES: Route[] = [
  { ...applying, path: '/v1/catalog', name: 'applyCatalog', summary: 'Add or change tools and object types' },
  { ...applying, path: '/v1/roles', name: 'applyRoles', summary: 'Add or change roles' },
  {
    method: 'POST',
    path: '/v1/cards',
    name: 'grant',
    summary: 'Grant a card or a task manifest; of a list, all or none',
    keys: ['issuer'],
    body: oneOrList(z.union([C.CardDocument, C.ManifestDocument])),
    answer: oneOrList(C.GrantAnswer),
    documents: true,
    handle: async (session, { body }) => {
      const answers = await withDocuments(body, (documents) => session.grant(documents));
      return Array.isArray(body) ? answers : answers[0];
    },
  },
  {
    ...ending,
    path: '/v1/cards/{id}/revoke',
    name: 'revokeCard',
    summary: 'End a card and its children',
    keys: ['issuer'],
    handle: (session, { id }) => session.revokeCard(id),
  },
  {
    ...ending,
    path: '/v1/roles/{id}/revoke',
    name: 'revokeRole',
    summary: "End a role's cards",
    keys: ['issuer'],
    handle: (session, { id }) => session.revokeRole(id),
  },
  {
    ...ending,
    path: '/v1/tasks/{id}/close',
    name: 'closeTask',
    summary: "End a task's cards",
    keys: ['issuer'],
    handle: (session, { id }) => session.closeTask(id),
  },
  {
    ...ending,
    path: '/v1/keys/{id}/revoke',
    name: 'revokeKey',
    summary: 'End a key',
    keys: [],
    handle: (session, { id }) => session.revokeKey(id),
  },
  {
    ...ending,
    path: '/v1/freeze',
    name: 'freeze',
    summary: 'Refuse every call of this tenant',
    keys: [],
    handle: (session) => session.freeze(),
  },
  {
    ...ending,
    path: '/v1/unfreeze',
    name: 'unfreeze',
    summary: 'Let cards apply again',
    keys: [],
    handle: (session) => session.unfreeze(),
  },
  {
    method: 'POST',
    path: '/v1/keys',
    name: 'createKey',
    summary: 'Create a key, which is shown once',
    keys: [],
    body: C.KeyRequest,
    answer: C.NewKey,
    handle: (session, { body }) => session.createKey(body),
  },
];
