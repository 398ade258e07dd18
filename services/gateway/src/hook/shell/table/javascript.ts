// JavaScript and TypeScript: package managers, task runners, compilers, test runners and linters.

const INSTALL = `-[DPE] production omit= include= ignore-scripts frozen-lockfile prefer-frozen-lockfile immutable lockfile-only
  package-lock package-lock-only offline prefer-offline legacy-peer-deps strict-peer-dependencies audit fund progress optional save
  save-dev save-exact dev prod force dry-run pure-lockfile check-files non-interactive -g!install global!install`;

const TEST_RUNNER = `-[ui] -t= -c=read config=read run watch coverage update silent verbose bail color colors passWithNoTests reporter=guess
  reporters=guess outputFile=write testNamePattern= testTimeout= maxWorkers= minWorkers= project= changed shard= logHeapUsage json`;

export const JAVASCRIPT = `
npm | unknown | | -[sqv] -w=guess silent quiet loglevel= prefix=folder workspace=guess workspaces ws include-workspace-root if-present json color
npm run,run-script | build | task guess* | ignore-scripts
npm test,t | build | guess* | coverage watch ignore-scripts
npm exec,x | read | package-command | no offline
npm ls,list,explain,why,prefix,root | read | text* | -[agl] all depth= global long omit= parseable
npm pkg get | read | text*
npm view,info,show,outdated,audit,search | fetch | text* | omit= audit-level=
npm audit fix | install | | force
npm rebuild | build | text*
npm pack | build | | dry-run
npm,pnpm,yarn,bun install,i,ci | build | package* | ${INSTALL}
npm,pnpm,yarn,bun add,update,up,upgrade,remove,rm,uninstall,link,create,init,dlx | install | guess* | *
npm,pnpm,yarn,bun publish,unpublish,deprecate,login,dist-tag,owner | network | guess* | *
npm,pnpm,yarn,bun start | run | guess* | *
npx,bunx | read | package-command | -[qy] yes no no-install offline quiet bun
pnpx | install | guess* | *

pnpm | build | task-then-args | -[rswv] -F= -C=folder recursive silent filter= dir=folder workspace-root parallel stream if-present bail
  reporter= workspace-concurrency= aggregate-output
pnpm,yarn,bun run | build | task-then-args
pnpm,yarn exec | read | command
pnpm,yarn ls,list,why | read | text* | depth= json long pattern=
pnpm,yarn outdated,audit,view,info | fetch | text* | json
yarn | build | task-then-args | -[sv] silent cwd=folder frozen-lockfile immutable
yarn workspaces foreach | unknown | | -[Apt] all parallel topological
yarn workspaces foreach run | build | task guess*
yarn workspace | build | text task-then-args
bun | build | task-then-args | -[bv] -F= bun silent filter= cwd=folder if-present -[ep]=!run eval=!run print=!run
bun x | read | package-command | no-install
bun pm ls | read | | all
bun test | build | guess* | -u -t= timeout= bail coverage coverage-reporter= watch only todo rerun-each= update-snapshots test-name-pattern=
  reporter= concurrent preload=read
bun build | build | guess* | outdir=write outfile=write target= format= external= minify sourcemap splitting compile
deno test,check,lint,fmt,bench | build | guess* | -[Aq] allow-all allow-read allow-env check quiet filter= coverage fail-fast parallel doc
deno task | build | task guess*

node,tsx,ts-node | read | script | -[vc] check test test-only test-reporter=guess test-name-pattern= test-concurrency= test-timeout=
  experimental-strip-types experimental-transform-types experimental-test-coverage experimental-vm-modules enable-source-maps no-warnings
  max-old-space-size -[ep]=!run eval=!run print=!run input-type= import=loader -r=loader require=loader loader=loader env-file=!run
  run=task
cross-env | build | command

turbo | build | task* | -F= filter= force continue concurrency= parallel affected only cache dry dry-run output-logs= log-order= ui= daemon
turbo run | build | task*
nx | build | task text* | -t=task -p= target=task targets=task projects= all parallel skip-nx-cache verbose base= head= output-style=
nx run,run-many,affected | build | task*
gulp,grunt | build | task* | -v verbose
lerna run | build | task | scope= stream parallel since
run-s,run-p,npm-run-all | build | task* | -[spcl] serial parallel continue-on-error

tsc,tsgo,vue-tsc | build | guess* | -[bwvif] -p=read -[tm]= project=read build watch noEmit pretty skipLibCheck strict incremental composite force
  verbose clean dry declaration emitDeclarationOnly sourceMap outDir=write outFile=write rootDir=list target= module= moduleResolution= lib= jsx=
  types= esModuleInterop allowJs checkJs isolatedModules resolveJsonModule allowImportingTsExtensions allowSyntheticDefaultImports
  noUnusedLocals noUnusedParameters noImplicitAny noErrorTruncation strictNullChecks listFiles listFilesOnly explainFiles showConfig
  traceResolution diagnostics extendedDiagnostics ignoreConfig
vitest | build | guess* | ${TEST_RUNNER} -r=folder root=folder dir=list pool= environment= exclude= typecheck isolate file-parallelism retry=
  hookTimeout= globals browser hideSkippedTests coverage.* coverage.reportsDirectory=remove-tree poolOptions.* sequence.* browser.*
jest | build | guess* | ${TEST_RUNNER} -[bo] -w= runInBand ci watchAll cache clearCache updateSnapshot testPathPattern= testPathPatterns=
  testPathIgnorePatterns= runTestsByPath findRelatedTests onlyChanged selectProjects detectOpenHandles forceExit listTests showConfig env=
  collectCoverageFrom= coverageReporters= noStackTrace expand
mocha,ava | build | guess* | -[bwvu] -[gftmR]= -r=loader require=loader grep= fgrep= match= timeout= reporter=guess recursive bail exit parallel
  verbose serial config=read
playwright test | build | guess* | -[xu] -[gj]= -c=read config=read grep= grep-invert= project= reporter=guess workers= retries= timeout= headed
  list last-failed max-failures= repeat-each= shard= trace= update-snapshots quiet
cypress run | build | | -[sb]= spec=guess browser= headless e2e component
c8,nyc | build | command | -r= reporter= all check-coverage
eslint,oxlint,stylelint | build | guess* | -[vf] -c=read -o=write config=read fix fix-dry-run quiet cache cache-location=write ext= format=guess
  max-warnings= rule= ignore ignore-pattern= ignore-path=read output-file=write color debug print-config=guess warn-ignored no-eslintrc
  report-unused-disable-directives error-on-unmatched-pattern deny-warnings type-aware
prettier,oxfmt | build | guess* | -[clu] -w:write write:write check list-different config=read ignore-path=read ignore-unknown log-level= cache
  parser= print-width= tab-width= single-quote semi trailing-comma= error-on-unmatched-pattern
biome,dprint | build | | colors= verbose
biome,dprint check,lint,format,fmt,ci | build | guess* | write fix unsafe apply apply-unsafe staged changed since= only= skip= reporter=
  max-diagnostics= diagnostic-level= error-on-warnings errors-on-unmatched config-path=read formatter-enabled linter-enabled
knip,publint,madge,markdownlint,markdownlint-cli2,cspell,svelte-check | build | guess* | -c=read config=read fix production strict reporter=guess
  include= workspace= progress circular extensions= tsconfig=read threshold= output=
vite,next,astro,nuxt,nuxi,ng,docusaurus,vitepress,react-scripts | build | task guess* | -[cm]= config=read mode= configuration= outDir=remove-tree
  emptyOutDir sourcemap minify debug fix lint watch watchAll browsers= coverage
esbuild,tsup,tsdown,rollup,webpack | build | guess* | -[cw] config watch mode= bundle minify sourcemap dts clean format= platform= target=
  outfile=write outdir=write out-dir=remove-tree progress
`;
