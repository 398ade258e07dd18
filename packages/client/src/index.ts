// What our own services use, beyond what the package exports to users.
export { connectionTo, connectTo, serverOf, tenantOf } from './connect.ts';
export { unless } from './errors.ts';
export { sizeOf, statusOfError } from './outcome.ts';
export { methodsOf, permitOver } from './permit.ts';
export * from './public.ts';
export { realPath } from './real-path.ts';
export { isFolder } from './resolve-call.ts';
export { resolveDocument } from './resolve-documents.ts';
