export { compileCard, type Granting } from './compile/card.ts';
export { assertNoGuess, assertObjectType, assertTool, compileRole } from './compile/catalog.ts';
export { compileManifest, taskOf } from './compile/manifest.ts';
export { compileScope, LIST_OF, type ListKey, scopeOfBounds } from './compile/scope.ts';
export { type Gathered, gather } from './facts/gather.ts';
export { hashMeaning } from './facts/schema-forms.ts';
export { originOf, parseEmail, parseUrl } from './facts/targets.ts';
export { Concealer, isDigest, Secrets, type VaultText } from './secrets.ts';
export { fillTemplate } from './url-template.ts';
