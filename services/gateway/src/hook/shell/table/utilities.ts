// The shell's own commands and the core utilities, in GNU and BSD spellings, with the programs that wrap another.

const GREP = `-[EFGPiyvwxcLlqsobHhnTZzaIUV] -[rR]:tree -[mABCD]= -NUM -e=pattern -f=patterns regexp=pattern file=patterns
  recursive:tree dereference-recursive:tree extended-regexp fixed-strings basic-regexp perl-regexp ignore-case invert-match
  word-regexp line-regexp count color colour files-with-matches files-without-match max-count= only-matching quiet silent no-messages
  byte-offset with-filename no-filename label= line-number initial-tab null null-data after-context= before-context= context=
  group-separator= text binary binary-files= include= exclude= exclude-dir= exclude-from=read line-buffered`;

const RIPGREP = `-[FiSsvwxUPLuaclnNoHIpqb0z] -. -[ABCmtTgdjMrE]= -e=pattern -f=patterns regexp=pattern file=patterns files type-list
  fixed-strings ignore-case smart-case case-sensitive invert-match word-regexp line-regexp multiline multiline-dotall pcre2 engine= crlf
  follow hidden unrestricted text binary glob= iglob= type= type-not= type-add= ignore-file=read max-depth= max-filesize= max-count= max-columns= threads=
  max-columns-preview no-ignore no-ignore-vcs no-ignore-parent no-ignore-dot no-ignore-global no-config no-messages one-file-system
  after-context= before-context= context= context-separator= color= colors= column heading line-number only-matching passthru pretty
  quiet replace= sort= sortr= trim vimgrep with-filename no-filename count count-matches files-with-matches files-without-match json
  stats null byte-offset encoding= line-buffered include-zero pre=!run hostname-bin=!run`;

export const UTILITIES = `
echo,printf,test,[,find | read
true,false,:,wait,jobs,clear,deactivate | read | text* | -[lnp]
ulimit | read | text | -[acnsSH]
printenv | unknown | text*
numfmt | read | text* | to= from= suffix=
pwd | read | | -[LP]
set | read | | -[euxvE] -o=shell-option
sleep,seq,expr,basename,dirname,tr,yes,cal,tput,getconf | read | text* | -[acCdtwz] -s -NUM delete squeeze-repeats complement
whoami,id,groups,uname,arch,nproc,uptime,hostname,sw_vers,free,locale,tty,lscpu | read | | -[abfghimnoprsuv] all
which,type,whereis | read | text* | -[aptP]
date | read | printed* | -[uR] -I? -[dv]= -r=list date= utc iso-8601 rfc-3339 rfc-email
ps | read | text* | -[AaefFjlwx] -[opuC]= sort= no-headers
pgrep | read | text* | -[acfilnox] -[uUP]=
lsof | read | list* | -[anPtw] -i? -s? -[pcu]=
sysctl | unknown | text | -n
df | read | list* | -[hHikPT]

cat | read | read* | -[AbeEnstTuvl] number number-nonblank show-all show-ends show-tabs show-nonprinting squeeze-blank
head | read | read* | -[qvz] -[nc]= -NUM lines= bytes= quiet silent verbose
tail | read | read* | -[fFqrvz] -[ncsb]= -NUM lines= bytes= follow retry quiet silent verbose pid=
shuf | read | read | -[rz] -n= head-count=
tac,rev | read | read* | -[br] -s=
nl | read | read* | -p -[bdfhilnsvw]= body-numbering= number-format= number-width= number-separator= starting-line-number=
wc | read | read* | -[clLmw] bytes chars lines words max-line-length
sort | read | read* | -[bdfgiMhnRrVcCmsuz] -[ktS]= -o=write!write output=write!write key= field-separator= numeric-sort reverse unique
  human-numeric-sort version-sort general-numeric-sort ignore-case stable check compress-program=!run
uniq | read | read write | -[cdDiuz] -[fsw]= count repeated unique ignore-case
cut | read | read* | -[nswz] -[bcdf]= bytes= characters= delimiter= fields= complement only-delimited output-delimiter=
paste | read | read* | -[sz] -d= serial delimiters=
join | read | read* | -i -[aejotv12]=
comm | read | read* | -[123i]
column | read | read* | -[tnx] -[sco]=
fold,fmt | read | read* | -[bsu] -w= -NUM width=
expand,unexpand | read | read* | -[ai] -t= -NUM
od | read | read* | -[abcdfilosvx] -[AjNt]= -w?
hexdump | read | read* | -[bcCdovx] -[ns]=
xxd | read | read write | -[abeEipru] -[cglos]=
strings | read | read* | -a -[nt]= -NUM
base64 | read | read* | -[dD] -i -[wb]= -o=write!write decode wrap=
iconv | read | read* | -[cs] -[ft]= -o=write!write
md5,md5sum,sha1sum,sha256sum,sha512sum,shasum,cksum | read | read* | -[bqt] -a= tag
cmp | read | read* | -[bls] -[in]= silent quiet
diff | read | tree* | -[abBcdEiNpqrstTuwyZ] -[CUWIxL]= brief recursive new-file unified context side-by-side suppress-common-lines color
  ignore-case ignore-all-space ignore-space-change ignore-blank-lines strip-trailing-cr exclude= label= width= text
file | read | read* | -[bhiIkLz] brief mime mime-type mime-encoding
zcat | read | read*
diffstat | read | read*
dos2unix | write | write*
bat | read | read* | -[Anp] -[lr]= plain number style= language= line-range= color=
grep,egrep,fgrep | read | pattern read* | ${GREP}
rg | read | pattern tree* | ${RIPGREP}
sed,gsed | read | pattern read* | -[nErsuz] -e=pattern expression=pattern -i?:write!write in-place:write!write quiet silent
  regexp-extended separate null-data posix sandbox
awk,gawk,mawk | read | pattern read* | -[Fv]=
jq | read | pattern read* | -[acCeMjnrRsS] arg=text,text argjson=text,text slurpfile=text,read rawfile=text,read indent= tab raw-output
  compact-output null-input raw-input slurp sort-keys exit-status join-output color-output monochrome-output seq stream
yq e,eval | read | guess read*
yq | read | guess read* | -[rPMNe] -[oI]= -i:write!write raw-output output-format= no-colors
perl | run | guess* | -[p07] -i? -e=

ls | read | list* | -[aAbBcCdfFgGhHiklLmnNopqQrRsStTuUvxX1eO] -@ -I= all almost-all color directory classify human-readable inode
  recursive reverse size sort= time= time-style= full-time group-directories-first ignore=
tree | read | list* | -[adfFCDghilnpqrstuvxJ] -[LIP]= -o=write!write dirsfirst noreport prune gitignore du filelimit= charset= matchdirs
du | read | list* | -[abchHkLmsSx] -[dB]= all summarize human-readable total si apparent-size max-depth= exclude=
stat | read | list* | -[Ltx] -[cf]= format= printf= dereference terse
realpath,readlink | read | list* | -[efmnqs] relative-to=
fd,fdfind | read | pattern list* | -[HIusigFalLp01] -[dteESc]= hidden no-ignore glob fixed-strings absolute-path full-path max-depth=
  type= extension= exclude= color=
cloc,tokei | read | list* | exclude-dir= exclude= by-file

mkdir | write | write* | -[pv] -m= parents verbose
rmdir | write | write* | -[pv] parents verbose ignore-fail-on-non-empty
touch | write | write* | -[acmh] -[dt]= -r=list
tee | write | write* | -[ai] append
chmod | write | text write* | -[fvwx] -R:write-tree
cp | write | | -[afHiLnPpRrTuv] -t= archive force recursive dereference no-dereference no-clobber preserve update verbose target-directory=
mv | write | | -[finTuv] -t= force no-clobber update verbose target-directory=
ln | write | | -[fhnrsTv] force symbolic relative verbose
rm | write | remove* | -[fivd] -[rR]:remove-tree force verbose recursive:remove-tree
unlink | write | remove

command | read | command | -[pvV]
time,nohup | read | command | -[plv]
timeout,gtimeout | read | text command | -[ks]= kill-after= signal= foreground preserve-status
nice | read | command | -n= -NUM
stdbuf | read | command | -[ioe]=
env | read | command | -u= -C=folder
xargs | read | command | -[0rt] -[InLP]= null no-run-if-empty max-args= max-procs=
sh,bash,zsh,dash | read | script | -[celnuvx] -o=shell-option
source,. | run | guess*
rtk | read | command | -[uv] ultra-compact
rtk proxy | read | command
rtk err,test,summary | run | guess* | *
rtk read | read | read* | -n -[lm]= level= max-lines= line-numbers
rtk grep | read | pattern tree* | -[inrEFwl] -[ABCmt]=
sudo,doas | unknown | command | -[EHnS] -u=

permit,permit-ledger | write | text* | *
permit calls,cards,explain,help | unknown | text* | *
curl | network | guess* | * -o=write output=write -T=read upload-file=read
wget | network | guess* | * -O=write output-document=write
ssh,scp,sftp,rsync,nc,ncat,telnet,ftp,ping,dig,nslookup,http | network | guess* | *
kill,pkill,killall,dd,shred,truncate,mkfs,shutdown,reboot | destroy | guess* | *
unzip | unknown | guess* | *
tar,jar,zip,7z | unknown | tree* | *
`;
