// Which variables a line may set. Many of them change what a program runs, so only those known to be harmless pass.

import { own } from '@permit/contracts';
import { type Arg, isCertain, type Place } from './effects.ts';
import { touch } from './paths.ts';
import { anyOf, COMPILER_FLAGS, DJANGO_SETTINGS } from './table/values.ts';

const HARMLESS = anyOf(`
  CI DEBUG VERBOSE V QUIET LOG_LEVEL LOGLEVEL PORT TZ LANG LANGUAGE LC_[A-Z]+ TERM COLUMNS LINES NO_COLOR FORCE_COLOR CLICOLOR
  CLICOLOR_FORCE DO_NOT_TRACK \\w+_TELEMETRY_DISABLED SEED UPDATE_(SNAP|GOLDEN|EXPECT|BASELINE|FIXTURE)\\w* NODE_NO_WARNINGS NODE_DEBUG DEBUG_PRINT_LIMIT
  PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONHASHSEED PYTHONUTF8 PYTHONIOENCODING PYTHONFAULTHANDLER PYTHONDEVMODE
  PYTHONASYNCIODEBUG PYTEST_DISABLE_PLUGIN_AUTOLOAD PY_COLORS UV_(FROZEN|LOCKED|OFFLINE|NO_SYNC|NO_CACHE|NO_PROGRESS|LINK_MODE)
  GOOS GOARCH GOARM GOAMD64 GOMEMLIMIT GOMAXPROCS GOGC GODEBUG GOEXPERIMENT GO111MODULE CGO_ENABLED GOTRACEBACK
  RUST_LOG RUST_BACKTRACE RUST_LIB_BACKTRACE RUST_MIN_STACK RUST_TEST_THREADS CARGO_TERM_COLOR CARGO_INCREMENTAL CARGO_BUILD_JOBS INSTA_UPDATE SQLX_OFFLINE
  CARGO_NET_OFFLINE PROPTEST_CASES TRYBUILD SNAPSHOTS BLESS GTEST_(FILTER|COLOR|REPEAT)
  CTEST_OUTPUT_ON_FAILURE CMAKE_BUILD_PARALLEL_LEVEL OMP_NUM_THREADS CUDA_VISIBLE_DEVICES
  GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL|DATE) GIT_TERMINAL_PROMPT GIT_OPTIONAL_LOCKS`);

const STAGE = /^(test|testing|dev|development|local|ci)$/;
const C_FLAGS = new RegExp(`^${COMPILER_FLAGS}$`);
const RUST_FLAGS =
  /^(\s*(-[ADW] ?[\w:-]+|--cfg[ =]\w+|-C ?(target-cpu|opt-level|debuginfo|debug-assertions|instrument-coverage)(=\w+)?))*$/;
const JAVA_OPTIONS = /^(\s*(-X(mx|ms|ss)\d+[kmgKMG]|-Dfile\.encoding=[\w-]+))*$/;
/** Some of a sanitizer's options name a file or a program. */
const SANITIZER_OPTIONS = /^(\w+=(\d+|true|false)([:,]|$))*$/;
const NO_PROGRAM = /^(cat|true|:|)$/;

const each = (names: string, values: RegExp): Record<string, RegExp> =>
  Object.fromEntries(names.split(' ').map((name) => [name, values]));

/** Harmless with these values only. */
const VALUES: Record<string, RegExp> = {
  NODE_ENV: /^\w*$/,
  NODE_OPTIONS: /^(\s*--(max[-_]old[-_]space[-_]size=\d+|no-warnings|experimental-vm-modules|enable-source-maps))*$/,
  ...each('RUSTFLAGS RUSTDOCFLAGS', RUST_FLAGS),
  ...each('CFLAGS CXXFLAGS CPPFLAGS LDFLAGS', C_FLAGS),
  ...each('MAVEN_OPTS GRADLE_OPTS JAVA_OPTS JAVA_TOOL_OPTIONS', JAVA_OPTIONS),
  ...each('ASAN_OPTIONS UBSAN_OPTIONS LSAN_OPTIONS TSAN_OPTIONS MSAN_OPTIONS', SANITIZER_OPTIONS),
  ...each('BUILD_TYPE TEST TESTS PKG SKIP HYPOTHESIS_PROFILE MPLBACKEND', /^[\w,-]*$/),
  DJANGO_SETTINGS_MODULE: DJANGO_SETTINGS,
  PYTHON: /^python[\d.]*$/,
  PYTHONWARNINGS: /^\w+(::\w+)?$/,
  JAVA_HOME: /^(\/usr\/lib\/jvm|\/Library\/Java\/JavaVirtualMachines)(\/\w[\w.+-]*)+\/?$/,
  CC: /^(cc|gcc|clang)(-\d+)?$/,
  CXX: /^(c|g|clang)\+\+(-\d+)?$/,
  GOPROXY: /^off$/,
  GOWORK: /^off$/,
  GOTOOLCHAIN: /^(local|auto)$/,
  GOFLAGS: /^(\s*-(mod|count|tags|buildvcs)=[\w,]+)*$/,
  ...each('APP_ENV RAILS_ENV RACK_ENV MIX_ENV FLASK_ENV', STAGE),
  ...each('PAGER GIT_PAGER GH_PAGER EDITOR GIT_EDITOR', NO_PROGRAM),
};

/** Lists of folders, which are judged as paths. */
const FOLDERS = anyOf('PYTHONPATH MYPYPATH NODE_PATH CARGO_TARGET_DIR GOCACHE GOLANGCI_LINT_CACHE UV_CACHE_DIR');

/** The shell itself obeys these, or has them in its environment already, so they need no `export`. */
const OBEYED = anyOf(`
  (CD|F|MAIL|MODULE_)?PATH (cd|f|mail|module_)?path IFS HOME PWD OLDPWD DIRSTACK dirstack ENV SHELL\\w* BASH\\w* ZSH\\w* ZDOTDIR PS\\d PROMPT\\w* GLOB\\w+ EXECIGNORE POSIXLY_CORRECT HIST\\w+
  \\w*NULLCMD TMP\\w+ OPT(IND|ARG) RANDOM SECONDS (LD|DYLD|GIT|NODE|NPM|npm|PYTHON|XDG|SSH)_\\w+ \\w+_(proxy|PROXY) options commands aliases functions`);

export const isPublicVariable = (name: string): boolean =>
  HARMLESS.test(name) ||
  /^(PATH|PWD|OLDPWD|USER|LOGNAME|SHELL|TMPDIR|OSTYPE|NODE_ENV|VIRTUAL_ENV|CONDA_PREFIX|PYTHONPATH|(JAVA|CARGO|RUSTUP)_HOME|GO(PATH|ROOT|BIN)|CC|CXX)$/.test(
    name,
  );

/** Judges a variable that a program will see. */
export function exportVariable(name: string, value: Arg, place: Place): void {
  if (HARMLESS.test(name) || (isCertain(value) && own(VALUES, name)?.test(value.text))) return;
  if (!FOLDERS.test(name) || !isCertain(value)) place.effects.note('unclear', `${name}=`);
  else for (const text of value.text.split(':')) touch({ ...value, text }, 'read', place);
}

/** Judges a variable that is set for the shell alone. */
export function setVariable(name: string, value: Arg, place: Place): void {
  if (OBEYED.test(name) || Object.hasOwn(process.env, name)) exportVariable(name, value, place);
}

/** Judges `NAME=VALUE`, as `env` and `make` take it. Tells whether the argument has that form. */
export function exportPair(arg: Arg, place: Place): boolean {
  const [, name, text = ''] = (isCertain(arg) && /^([^=]+)=(.*)$/s.exec(arg.text)) || [];
  if (name !== undefined) exportVariable(name, { ...arg, text }, place);
  return name !== undefined;
}
