// Python: interpreters, package managers, test runners and linters. `python -m NAME` is judged as NAME, or `python-m-NAME`.

const PIP_INSTALL = `-[qv] -r=requirements -c=read -e=package requirement=requirements constraint=read editable=package quiet verbose no-deps no-cache-dir
  no-build-isolation dry-run disable-pip-version-check require-hashes -U!install upgrade!install`;

const UV_PROJECT =
  'frozen locked offline no-sync dev all-extras all-groups all-packages extra= group= package= -p=python-version python=python-version';

export const PYTHON = `
python | read | script | -[BuIEOqVmb] -[WX]= -c=!run
pip | unknown | | -[qV] quiet
pip install | build | package* | ${PIP_INSTALL}
pip list,show,freeze,check | read | text* | -[fv] files format= outdated!fetch
pip uninstall,download | install | guess* | *
uv | unknown | | -[qvV] quiet directory=folder project=folder no-cache
uv run | build | command | ${UV_PROJECT} -m module with=!install
uv sync,lock | build | | ${UV_PROJECT} check inexact -U!install upgrade!install
uv build,venv | build | write | -p=python-version python=python-version wheel sdist seed
uv tree | read | | depth= frozen
uv pip install | build | package* | ${PIP_INSTALL}
uv pip sync | build | requirements*
uv pip list,show,freeze,check,tree | read | text*
uv,poetry,pdm,pipenv add,remove,update,tool | install | guess* | *
uv,poetry,pdm,hatch publish | network | guess* | *
uvx,pipx | install | guess* | *
poetry,pdm,pipenv | unknown | | -[qvn] -C=folder no-interaction
poetry run | build | command
pdm,pipenv,hatch,rye,pixi run | build | task-or-command
rye test,lint,fmt,sync,build | build | guess* | -[qv] check fix
poetry,pdm,pipenv install,sync,lock,check,build | build | package* | -[dE] dev with= without= only= extras= all-extras no-root sync
poetry show | read | text* | tree
hatch test,fmt,build | build | guess* | check cover
poe,invoke | build | task guess*
tox | build | | -[qvrlp] -e=environment recreate parallel
tox run,r | build
nox | build | | -[rRl] -[se]=environment session=environment list

pytest,py.test | build | guess* | -[qvxsl] -[kmnrW]= -c=read -p=plugin -o=pytest-setting quiet verbose exitfirst maxfail= tb= capture= showlocals lf ff nf sw
  last-failed failed-first stepwise co collect-only ignore= ignore-glob= deselect= durations= durations-min= no-header no-summary color=
  disable-warnings disable-pytest-warnings strict-markers strict-config runxfail cache-clear fixtures markers setup-show full-trace doctest-modules import-mode=
  rootdir=list log-level= log-cli-level= show-capture= junitxml=write junit-xml=write timeout= numprocesses= dist= reruns= asyncio-mode= cov
  cov-report=report cov-branch cov-append cov-fail-under= cov-config=read snapshot-update reuse-db create-db benchmark-only benchmark-skip
python-m-unittest | build | guess* | -[vqfbc] -[kp]= -[st]=list verbose quiet failfast buffer pattern= start-directory=list
python-m-py_compile,python-m-compileall | build | read* | -[qf]
python-m-json.tool | read | read write | indent= sort-keys compact no-ensure-ascii
python-m-venv | build | write | upgrade-deps
python-m-build | build | guess | -[swn] sdist wheel no-isolation
coverage report,html,xml,json,combine,erase | build | guess* | -m -[do]=write show-missing skip-covered include= omit= fail-under=
coverage run | build | python | -[amp] branch source= append
ruff | unknown | | -[qv] quiet config=guess
ruff check,format,rule,version | build | guess* | -n fix fix-only unsafe-fixes show-fixes diff check select= ignore= extend-select= exclude=
  extend-exclude= output-format= statistics preview line-length= target-version= cache exit-zero force-exclude
black,isort | build | write* | -[qvS] -[lt]= check check-only diff quiet verbose color line-length= target-version= profile= exclude= preview
flake8,pylint,pycodestyle,pyflakes,bandit,codespell,yamllint | build | guess* | -[qvrEl] -[djf]= -c=read max-line-length= max-complexity=
  select= ignore= extend-ignore= exclude= disable= enable= count statistics show-source errors-only config=read rcfile=read score= strict
mypy,pyright,basedpyright | build | guess* | -v -[pm]=guess strict pretty ignore-missing-imports show-error-codes show-column-numbers error-summary
  check-untyped-defs disallow-untyped-defs warn-unused-ignores explicit-package-bases follow-imports= python-version= exclude= incremental
  config-file=read cache-dir=write project=read outputjson level= warnings stats
ty,pyrefly check | build | guess* | output-format=
pre-commit,prek run | build | guess* | -[av] all-files files verbose show-diff-on-failure from-ref= to-ref= hook-stage=
sphinx-build | build | read write | -[WEanqT] -[bj]= keep-going
mkdocs build | build | | -[sq] strict clean quiet
`;
