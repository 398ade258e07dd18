import * as C from '@permit/contracts';
import type { Route } from './routes.ts';

export const COMPLIANCE_ROUTES: Route[] = [
  {
    method: 'GET',
    path: '/v1/calls/{id}/story',
    name: 'getStory',
    summary: "Read a call's story: its gates, cards, approval and evidence",
    keys: ['auditor'],
    answer: C.CallStory,
    handle: (session, { id }) => session.story(id),
  },
];
