// Python: interpreters, package managers, test runners and linters. `python -m NAME` is judged as NAME, or `python-m-NAME`.

const PIP_INSTALL = `-[qv] -r=requirements -c=read -e=package requirement=requirements constraint=read editable=package quiet verbose no-deps no-cache-dir
  no-build-isolation dry-run disable-pip-version-check require-hashes prefer-binary only-binary= no-binary= no-input no-compile no-index
  no-warn-script-location force-reinstall progress-bar= group= extra= all-extras -U!install upgrade!install`;

const UV_PROJECT = `frozen locked offline no-sync dev only-dev all-extras all-groups all-packages extra= no-extra= group= no-group= only-group=
  no-default-groups package= active isolated no-editable no-sources exact -p=python-version python=python-version`;

const PYTEST = `-[qvxsl] -[kmnr]= -W=warning -c=read -p=plugin -o=pytest-setting override-ini=pytest-setting quiet verbose verbosity= exitfirst maxfail=
  tb= capture= showlocals lf ff nf sw last-failed failed-first new-first stepwise sw-skip last-failed-no-failures= co collect-only pyargs ignore=
  ignore-glob= deselect= noconftest continue-on-collection-errors durations= durations-min= no-header no-summary color= code-highlight= assert=
  disable-warnings disable-pytest-warnings strict strict-markers strict-config runxfail xfail-tb cache-clear cache-show fixtures markers setup-show
  setup-only setup-plan full-trace trace-config doctest-modules doctest-glob= doctest-continue-on-failure import-mode= rootdir=list log-level=
  log-cli-level= log-format= log-file=write show-capture= junitxml=write junit-xml=write report-log=write basetemp=remove-tree`;

const PYTEST_PLUGINS = `timeout= timeout-method= numprocesses= maxprocesses= dist= reruns= reruns-delay= count= forked asyncio-mode= cov cov-report=report
  cov-branch cov-append cov-fail-under= cov-context= cov-config=read no-cov-on-fail snapshot-update inline-snapshot= reuse-db create-db nomigrations
  no-migrations ds=django-settings benchmark-only benchmark-skip benchmark-disable benchmark-enable hypothesis-seed= hypothesis-profile=
  hypothesis-show-statistics randomly-seed= random-order instafail disable-socket html=write self-contained-html`;

const MYPY = `-v -[pm]=guess package=guess module=guess strict strict-equality pretty verbose ignore-missing-imports show-* hide-* warn-* no-warn-*
  disallow-* allow-* check-untyped-defs implicit-optional implicit-reexport strict-optional error-summary color-output namespace-packages
  explicit-package-bases follow-imports= enable-error-code= disable-error-code= python-version= platform= exclude= incremental config-file=read
  cache-dir=write`;

export const PYTHON = `
python | read | script | -[BuIEOqVmbPSs] -W=warning -X=python-option -c=!run
pip | unknown | | -[qV] quiet
pip install | build | package* | ${PIP_INSTALL}
pip wheel | build | package* | ${PIP_INSTALL} -w=write wheel-dir=write
pip list,show,freeze,check | read | text* | -[fvel] files verbose editable local all not-required exclude-editable format= -o!fetch outdated!fetch
pip index | fetch | text*
pip uninstall,download | install | guess* | *
pip-compile | build | requirements* | -[qv] -o=write output-file=write generate-hashes strip-extras extra= all-extras -U!install upgrade!install
pip-sync | build | requirements* | -q
uv | unknown | | -[qvV] quiet verbose color= directory=folder project=folder no-cache no-progress
uv run | build | command | ${UV_PROJECT} -m module no-project with=!install
uv sync,lock | build | | ${UV_PROJECT} check dry-run inexact no-install-project no-install-workspace reinstall reinstall-package= compile-bytecode
  -U!install upgrade!install -P=!install upgrade-package=!install
uv export | build | | ${UV_PROJECT} -o=write output-file=write format= no-hashes no-header no-annotate no-emit-project
uv build,venv | build | write | -p=python-version python=python-version -o=write out-dir=write package= all-packages no-sources wheel sdist seed
uv format | build | guess* | check diff
uv tree,version | read | | ${UV_PROJECT} -d= depth= invert short outdated!fetch
uv python list,find,dir | read | text* | only-installed
uv cache dir | read
uv pip install | build | package* | ${PIP_INSTALL}
uv pip compile | build | requirements* | -o=write output-file=write generate-hashes universal extra= all-extras -U!install upgrade!install
uv pip sync | build | requirements*
uv pip list,show,freeze,check,tree | read | text* | format=
uv,poetry,pdm,pipenv add,remove,update,tool | install | guess* | *
uv,poetry,pdm,hatch,flit,maturin publish | network | guess* | *
uvx,pipx | install | guess* | *
poetry,pdm,pipenv | unknown | | -[qvn] -C=folder quiet no-interaction no-ansi
poetry run | build | command
pdm,pipenv,hatch,rye,pixi run | build | task-or-command
rye test,lint,fmt,sync,build | build | guess* | -[qv] check fix
poetry,pdm,pipenv install,sync,lock,check,build | build | package* | -d -[EGf]= dev with= without= only= group= extras= all-extras all-groups no-root
  sync no-update lock check strict deploy frozen-lockfile dry-run format=
poetry,pdm export | build | | -f= format= -o=write output=write with= without-hashes
poetry,pdm,pipenv show,list,graph | read | text* | tree why -o!fetch outdated!fetch
poetry,hatch version | read | | -s short
poetry,hatch env info,list,show | read | text* | -p path
hatch test,fmt,build | build | guess* | -[ac] -t= -py= -all -check -cover -parallel -python= -linter -formatter
flit,maturin build,develop | build | | -r release features= uv locked
twine check | build | read* | strict
twine upload | network | guess* | *
conda,mamba,micromamba list | read | text | -n=
conda,mamba,micromamba env list | read
conda,mamba,micromamba install,create,update,remove | install | guess* | *
pyenv version,versions,which,prefix | read | text
poe,invoke | build | task guess*
tox | build | | -[qvrla] -p? -[ef]=environment recreate parallel skip-missing-interpreters skip-pkg-install notest
tox run,r,run-parallel,p,list,l | build
nox | build | environment* | -[rRlv] -[se]=environment -p=python-version session=environment list list-sessions reuse-existing-virtualenvs no-venv

pytest,py.test | build | guess* | ${PYTEST} ${PYTEST_PLUGINS}
django-admin test,check | build | guess* | -[kv]= keepdb parallel failfast noinput no-input buffer reverse shuffle timing tag= exclude-tag= pattern=
  verbosity= deploy fail-level= settings=django-settings
django-admin makemigrations | build | text* | -[nv]= name= check dry-run empty noinput no-input settings=django-settings
python-m-unittest | build | guess* | -[vqfbc] -[kp]= -[st]=list verbose quiet failfast buffer locals pattern= start-directory=list
python-m-doctest | build | read* | -[vf] -o=
python-m-py_compile,python-m-compileall | build | read* | -[qf]
python-m-json.tool | read | read write | indent= sort-keys compact no-ensure-ascii
python-m-venv | build | write | upgrade-deps without-pip system-site-packages
python-m-build | build | guess | -[swn] -o=write outdir=write sdist wheel no-isolation
python-setup | build | setup-command* | -[if] inplace force
cython,cythonize | build | guess* | -[3ai] -o=write
coverage report,html,xml,json,lcov,combine,erase | build | guess* | -[miq] -[do]=write show-missing skip-covered skip-empty ignore-errors include= omit=
  fail-under= precision= sort= format=
coverage run | build | python | -[amp] branch source= include= omit= append parallel-mode
ruff | unknown | | -[qv] quiet config=guess isolated
ruff check,format,rule,linter,config,version,clean | build | guess* | -n fix fix-only unsafe-fixes show-fixes show-files show-settings diff check select=
  ignore= extend-select= extend-ignore= fixable= unfixable= per-file-ignores= exclude= extend-exclude= output-format= statistics preview line-length=
  target-version= cache exit-zero exit-non-zero-on-fix force-exclude add-noqa ignore-noqa silent all
black,isort | build | write* | -[qvSCc] -[lt]= check check-only diff quiet verbose color fast line-length= target-version= profile= exclude=
  extend-exclude= skip= skip-string-normalization preview config=read settings-path=read
autoflake,autopep8,yapf,docformatter | build | guess* | -[radcp] -i:write in-place:write recursive aggressive diff check remove-* max-line-length=
pyupgrade | build | write* | py3*
flake8,pylint,pycodestyle,pydocstyle,pyflakes,bandit,codespell,yamllint | build | guess* | -[qvrEli] -[djefxsL]= -c=read max-line-length=
  max-complexity= select= extend-select= ignore= extend-ignore= per-file-ignores= exclude= extend-exclude= skip= disable= enable= count statistics
  show-source errors-only exit-zero fail-under= recursive= jobs= format= output-format= reports= convention= config=read rcfile=read score= strict
vulture,deptry,interrogate,lint-imports | build | guess* | -v min-confidence= exclude= fail-under= config=read
radon cc,mi,raw | build | guess* | -[asj] -n=
mypy | build | guess* | ${MYPY}
dmypy run,check,recheck,status,stop | build | guess*
pyright,basedpyright | build | guess* | -p=read project=read outputjson level= warnings stats verbose pythonversion= pythonplatform= verifytypes=
  ignoreexternal skipunannotated
ty,pyrefly check | build | guess* | output-format= python-version= error-on-warning
pre-commit,prek run,validate-config | build | guess* | -[av] all-files files verbose show-diff-on-failure color= from-ref= to-ref= hook-stage=
sphinx-build | build | read write | -[WEanqTv] -j= -[bM]=sphinx-builder keep-going fail-on-warning
mkdocs build | build | | -[sq] strict clean quiet
`;
