import { CALL_ROUTES } from './calls.ts';
import { COMPLIANCE_ROUTES } from './compliance.ts';
import { EXECUTOR_ROUTES } from './executor.ts';
import { INTEGRITY_ROUTES } from './integrity.ts';
import { OVERVIEW_ROUTES } from './overview.ts';
import { READING_ROUTES } from './reading.ts';
import { RIGHTS_ROUTES } from './rights.ts';
import type { Route } from './route.ts';

export const ROUTES: Route[] = [
  ...RIGHTS_ROUTES,
  ...CALL_ROUTES,
  ...EXECUTOR_ROUTES,
  ...READING_ROUTES,
  ...COMPLIANCE_ROUTES,
  ...INTEGRITY_ROUTES,
  ...OVERVIEW_ROUTES,
];
