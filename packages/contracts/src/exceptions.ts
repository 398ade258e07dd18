import * as z from 'zod';
import { Id, ToolName } from './values.ts';

export const ExceptQuery = z.strictObject({ subject: Id, tool: ToolName, task: Id.optional() });
export const Exceptions = z.object({ except: z.array(z.string()) });

export type ExceptQuery = z.input<typeof ExceptQuery>;
export type Exceptions = z.infer<typeof Exceptions>;
