import type { Fields } from './messages.ts';

export const TEXT = { type: 'string' };

export const objectOf = (required: Fields, optional: Fields = {}): Fields => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
});
