// Git and GitHub's command line.

const DIFF = `-[pusRabwzWrcmt] -[UMCB]? -[SGIl]= patch raw stat numstat shortstat dirstat summary compact-summary name-only name-status
  patch-with-stat stat-width= unified minimal patience histogram diff-algorithm= color color-moved color-words word-diff word-diff-regex=
  renames find-renames find-copies find-copies-harder diff-filter= check full-index binary abbrev pickaxe-all pickaxe-regex relative text
  ignore-space-change ignore-all-space ignore-space-at-eol ignore-cr-at-eol ignore-blank-lines ignore-matching-lines= ignore-submodules submodule function-context
  exit-code quiet no-ext-diff no-textconv no-prefix src-prefix= dst-prefix= inter-hunk-context= output=write!write`;

const REVISIONS = `-[iEFPg] -n= -NUM max-count= skip= since= after= until= before= author= committer= grep= all-match invert-grep
  regexp-ignore-case extended-regexp fixed-strings perl-regexp merges min-parents max-parents first-parent not all branches tags remotes
  glob= exclude= reflog walk-reflogs cherry cherry-mark cherry-pick left-right left-only right-only boundary ancestry-path full-history
  simplify-by-decoration simplify-merges date-order author-date-order topo-order reverse no-walk pretty format oneline abbrev-commit
  date= relative-date parents children graph decorate source notes show-signature count follow mailmap use-mailmap merge diff-merges cc`;

const REFS = 'contains no-contains merged no-merged points-at= sort= format= color column';
const COMMITTING = '-[qv] -S? quiet verbose signoff edit gpg-sign no-verify!unknown';
const SEQUENCE = 'continue abort skip quit';
const GH = '-R= repo= -q= jq= json= template= -L= limit= *';

export const GIT = `
git | unknown | | -C=folder -c=git-setting -P no-pager no-optional-locks
git version | read
git status | read | list* | -[sbvz] -u? short branch porcelain long verbose untracked-files ignored show-stash ignore-submodules ahead-behind renames
git diff | read | revision* | ${DIFF} cached staged merge-base no-index:tree
git log,show,whatchanged,rev-list,diff-tree,diff-index,diff-files,range-diff | read | revision* | ${DIFF} ${REVISIONS} -q -L=revision
  no-commit-id root cached objects
git shortlog | read | revision* | ${REVISIONS} -[nse] numbered summary email
git blame,annotate | read | revision* | -[bcefhlnpstw] -[MC]? -L= porcelain line-porcelain date= since= show-email ignore-rev= root abbrev
git grep | read | pattern revision* | -[aIiwvhHEGPFnlLocpWqzr] -[ABCm]= -NUM -e=pattern cached ignore-case word-regexp invert-match
  extended-regexp perl-regexp fixed-strings line-number files-with-matches name-only count heading break color and or not all-match
  full-name max-depth= untracked:tree no-index:tree
git cat-file | read | revision* | -[tsep]
git ls-files | read | list* | -[cdmoisuktvz] cached deleted modified others ignored stage unmerged directory exclude-standard exclude=
  error-unmatch full-name eol recurse-submodules
git ls-tree | read | text list* | -[drtlz] long name-only name-status full-name full-tree abbrev
git check-ignore,check-attr | read | text* | -[aqvn] verbose quiet no-index non-matching all
git rev-parse | read | text* | -q verify quiet short abbrev-ref symbolic symbolic-full-name show-toplevel show-prefix show-cdup git-dir
  git-common-dir git-path= absolute-git-dir is-inside-work-tree is-bare-repository is-shallow-repository
git merge-base | read | text* | -a all is-ancestor fork-point octopus
git describe,name-rev | read | text* | all tags always long dirty abbrev contains exact-match first-parent match= exclude= name-only
git show-ref,for-each-ref,show-branch,cherry,count-objects | read | text* | ${REFS} -[dsqvH] heads tags head verify quiet hash count=
git symbolic-ref | read | text | -q short quiet
git reflog | read | revision* | ${REVISIONS}
git reflog expire,delete,drop | destroy | text* | *
git config | unknown | text* | -l list get get-all get-regexp local global show-origin
git remote | read | | -v verbose
git remote get-url | read | text
git submodule | read
git lfs ls-files,status | read
git hash-object | read | read*
git clang-format | build | revision* | diff staged
git submodule status | read | list* | recursive
git branch | write | text* | ${REFS} -[alrvqdmct] -u= -[DfMC]!destroy force!destroy all list remotes verbose quiet show-current delete move
  copy track set-upstream-to= unset-upstream
git tag | write | text* | ${REFS} -[als] -n? -m= -F=read -[df]!destroy delete!destroy force!destroy list annotate sign message=

git init | write | write | -q -b= quiet initial-branch=
git add,stage | write | revision* | -[AunvN] all update dry-run verbose intent-to-add renormalize chmod= -f:tree force:tree
git commit | write | revision* | ${COMMITTING} -[aseio] -[mCc]= -F=read -n!unknown all message= file=read amend allow-empty only include
  allow-empty-message author= date= reset-author fixup= squash= reuse-message= trailer= cleanup= dry-run
git mv | write | | -[fknv] force dry-run verbose
git rm | write | remove* | -[nq] -r:remove-tree -f!destroy force!destroy cached dry-run quiet ignore-unmatch
git checkout | write | revision* | -[qt] -b= -[Bf]!destroy force!destroy quiet track detach orphan= ours!destroy theirs!destroy
git switch | write | text | -[qtd] -c= -[Cf]!destroy create= force!destroy discard-changes!destroy quiet track detach
git restore | destroy | revision* | -[SWq] -s= staged worktree source= ours theirs quiet
git reset | write | revision* | -q quiet soft mixed keep hard!destroy merge!destroy
git clean | destroy | list* | -[dfnqxX] -e= force dry-run
git stash | write | | -[uqk] -m= include-untracked keep-index staged quiet message=
git stash push | write | revision*
git stash save,pop,apply | write | text* | index
git stash list,show | read | text* | ${DIFF} ${REVISIONS}
git stash drop,clear | destroy | text*
git merge | write | text* | ${COMMITTING} ${SEQUENCE} -[mX]= ff ff-only squash commit stat log autostash strategy-option=
git rebase | write | text* | ${COMMITTING} ${SEQUENCE} -X= onto= autostash autosquash keep-base update-refs -x=!run exec=!run
git cherry-pick,revert | write | text* | ${COMMITTING} ${SEQUENCE} -[xnse] -[mX]= commit ff allow-empty mainline=
git bisect start,good,bad,skip,reset,log | write | text*
git format-patch | write | revision* | -NUM -[nNsk] -o=write stdout cover-letter output-directory=write
git fsck | read | | full unreachable dangling
git apply,am | unknown | read* | -[v3R] -p= check stat apply cached index 3way reverse verbose
git worktree list | read | | -v porcelain verbose
git worktree add | write | write text | -[dq] -b= detach track quiet
git worktree remove | write | write | -f!destroy force!destroy
git worktree prune | write | | -[nv]
git gc,prune,filter-branch,filter-repo,update-ref | destroy | text* | *

git fetch,pull | fetch | remote text* | -[pqvt] all prune tags quiet verbose depth= unshallow rebase ff ff-only autostash edit dry-run
git ls-remote | fetch | remote text* | -[ht] heads tags refs
git push | network | text* | * -[fd]!destroy force!destroy force-with-lease!destroy delete!destroy mirror!destroy
git clone,send-email | network | guess* | *

gh | network | guess* | *
gh pr,issue,run,workflow,release,repo,label | network | guess*
gh pr,issue,run,workflow,release,repo,label list,view,status,diff,checks,watch | fetch | text* | ${GH}
gh pr,issue create,edit,comment,review | network | text* | -[tb]= title= body= -F=read body-file=read *
gh search | fetch | text* | ${GH}
gh api | network | text* | ${GH} -[XfH]= -F=guess method= header= raw-field= field=guess input=read hostname=!network
`;
