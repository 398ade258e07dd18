// Roles of words that can name code to run, each with the words that do not.

/** Alternatives, with spaces between them. */
export const anyOf = (sources: string): RegExp => new RegExp(`^(${sources.trim().split(/\s+/).join('|')})$`);

export const COMPILER_FLAGS = String.raw`(( +|^)-(O\w?|g\w*|W[\w=-]+|std=[\w+]+|D\w+(=\w+)?|f(no-)?(sanitize[\w=,-]+|omit-frame-pointer|PIC|lto)|m(32|64|arch=\w+)|pedantic|pthread|-coverage))*`;

export const DJANGO_SETTINGS = /^(\w+\.)*(settings|test|tests|testing|test_settings|settings_test|dev|local|ci)$/;

const PROPERTIES = String.raw`(it\.)?test(=.*)? (groups|excludedGroups|includes|excludes|expression)=[\w.,:*!-]* \w+=(ON|OFF|YES|NO|TRUE|FALSE|true|false|[01])
  ([\w.]+\.)?(skip\w*|failIfNo\w+|verbose|forceStdout|trimStackTrace|forkCount|failure\.ignore|useFile|rerunFailingTestsCount)(=\w+)?
  (style\.color|file\.encoding|\w*[vV]ersion|b_sanitize|b_coverage|buildtype|warning_level)=[\w.,-]+ spring\.profiles\.active=(test|dev|local|ci)
  org\.gradle\.jvmargs=-Xm[xs]\d+[kmgKMG] CMAKE_(BUILD_TYPE|EXPORT_COMPILE_COMMANDS|C(XX)?_STANDARD|POLICY_VERSION_MINIMUM)=[\w.]+
  CMAKE_C(XX)?_COMPILER=(gcc|clang|(g|clang)\+\+)(-\d+)?`;

/** Any other value makes the command `run`. The expressions are made on first use, since most lines need none. */
export const PLAIN_VALUES: Record<string, () => RegExp> = {
  'git-setting': () =>
    /^(user\.(name|email)|color\.\w+|core\.quotepath|advice\.\w+)=|^core\.(pager|editor)=(cat|true)$/i,
  'shell-option': () => /^(pipefail|errexit|nounset|xtrace)$/,
  remote: () => /^\w[\w-]*$/,
  loader: () => /^(tsx|ts-node)(\/(esm|cjs|register))?$/,
  'python-version': () => /^(python|pypy)?[\d.]*$/,
  'python-option': () => /^(dev|utf8|faulthandler|importtime|tracemalloc)(=\d+)?$/,
  // A category with a dot in it is imported.
  warning: () => /^\w+(:[^:]*(:(pytest\.)?\w*)?)?$/,
  'pytest-setting': () => /^(addopts=|(log_cli|log_cli_level|console_output_style|asyncio_mode|timeout)=\w+)$/,
  plugin: () => /^no:[\w-]+$/,
  'django-settings': () => DJANGO_SETTINGS,
  'setup-command': () => /^(build(_ext)?|sdist|bdist_wheel|check|clean|test)$/,
  'sphinx-builder': () => /^(html|dirhtml|singlehtml|text|man|latex|epub|doctest|dummy|clean)$/,
  environment: () =>
    /^((py[\d.]*|pypy\d*|[\d.]+|(django|dj)[\d.]+|tests?|unit|lint|style|format|docs|types?|typing|typecheck|mypy|pyright|flake8|ruff|cov|coverage)([,-]|$))+$/,
  linker: () => /^(\s*(-[sw]|-X[ =]?[\w./-]+=[^\s'"]*))*$/,
  'go-flags': () => /^(all=)?(\s*-[mNlSeB](=\d)?)*$/,
  lint: () => /^(-[ADWF]|--(allow|deny|warn|forbid)=?|--no-deps|(?=\w))[\w:-]*$/,
  'linker-options': () =>
    /^((--(no-)?(as-needed|whole-archive|undefined)|--(gc-sections|export-dynamic|start-group|end-group|wrap=\w+)|-B(static|dynamic)|-(rpath|soname|z)[,=][\w./$]+)(,|$))+$/,
  'clang-style': () => /^(\w+|file:[\w./]*\.clang-format)$/,
  'ninja-tool': () => /^(targets|commands|deps|graph|compdb|clean|query)$/,
  property: () =>
    new RegExp(`${anyOf(PROPERTIES).source}|^CMAKE_C(XX)?_FLAGS=(?=-)${COMPILER_FLAGS.replace('^', '(?<==)')}$`),
};

/** Roles of tasks, each with the names that only build in that runner, besides those that do in any. */
export const TASK_NAMES: Record<string, () => RegExp> = {
  'make-target': () =>
    anyOf(String.raw`debug libs? \w+[_-]lib examples html man dist distclean distcheck tags analyze valgrind memcheck [atm]san ubsan protos? mocks
      \w[\w/.-]*\.(o|a|so|dylib)`),
  'maven-goal': () =>
    anyOf(String.raw`install site (generate|process)-(test-)?(sources|resources|classes) dependency:(tree|list|analyze|resolve|go-offline)
      help:(effective-pom|active-profiles) (spotless|checkstyle|pmd|spotbugs|jacoco|surefire|failsafe|compiler|javadoc|formatter|fmt|license|enforcer):[\w-]+`),
  'gradle-task': () =>
    anyOf(String.raw`projects dependencyInsight (boot|shadow|sources|fat)Jar war process\w*Resources (spotbugs|pmd)(Main|Test) apiDump
      (compile|test|lint)Release(Kotlin|Java\w*|UnitTest)?`),
  'sbt-task': () => /^(\w+\/)?(scalafmt(Check)?(All)?|testQuick|testOnly( [\w.*]+)+)$/,
};
