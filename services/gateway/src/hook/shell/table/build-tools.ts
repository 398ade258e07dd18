// Java and C, and the task runners and linters that serve any language.

const COMPILER = `-[cSEgwvsHP] -o*=write -I*=list -L*=list -isystem=list -iquote=list -idirafter=list -include=read -x= -l*= -D*= -U*= -O* -g* -W* -f* -m*
  -std* -target= -arch= -pedantic -pedantic-errors -rdynamic -no-pie -pie -MT= -pthread -shared* -static* -nostd* -ansi -pipe -undef -coverage -pg -dM
  -dumpversion -dumpmachine -analyze -M -MM -MD -MMD -MP -MF=write -framework= -Wl,*=linker-options -Wp,*!unknown -Wa,*!unknown -fplugin*!run
  -fpass-plugin*!run -fmodule-mapper*!run -fdump-*!unknown -fopt-info*!unknown -ftime-trace*!unknown -foptimization-record*!unknown`;

const MAVEN = `-[qBeoUXNVv] -am -amd -fae -ff -fn -ntp -nsu -pl= -rf= -T*= -P*= -f=read -l=write -D*=property -version -show-version -quiet -debug -batch-mode
  -offline -errors -no-transfer-progress -also-make -also-make-dependents -projects= -resume-from= -fail-at-end -fail-fast -fail-never -threads=
  -activate-profiles= -update-snapshots -non-recursive -file=read -log-file=write -color=`;

const GRADLE = `-[qiswmvdS] -x= -p=folder -D*=property -P*=property tests= quiet info warn debug stacktrace full-stacktrace daemon parallel max-workers=
  continue offline console= rerun rerun-tasks build-cache configuration-cache configure-on-demand warning-mode= dry-run exclude-task= configuration=
  dependency= all group= task= fail-fast refresh-dependencies write-locks profile status stop project-dir=folder no-scan scan!network`;

export const BUILD_TOOLS = `
make,gmake | build | make-target* | -[BknqsiwrR] -[jO]? -l= -C=folder -f=makefile file=makefile directory=folder jobs keep-going silent quiet
  always-make print-directory output-sync trace warn-undefined-variables dry-run just-print
just | build | task* | -[nqv] -l:text list:text summary show= dry-run quiet
task | build | task* | -[fsvp] -[la]:text -d=folder list:text list-all:text force silent verbose parallel dry dir=folder
mise | build | task guess* | -[qv] -C=folder quiet cd=folder
mise run,r | build | task guess* | -f force
mise exec,x | build | command
mise tasks,ls,list,current,which,where,version | read | text*
mise tasks run,add,edit | unknown | text* | *
mise install,i | build | package*
mage,rake,rush,scons | build | task* | -v
moon run | build | task*
bazel,bazelisk build,test,coverage,query,cquery,info | build | text* | -k -[cj]= keep_going config= compilation_mode= test_output= test_filter= test_summary=
  test_timeout= test_tag_filters= runs_per_test= nocache_test_results cache_test_results verbose_failures jobs= output=
shellcheck,shfmt,actionlint,hadolint | build | guess* | -[xadl] -w:write -[efsSi]= severity= shell= format= exclude=
typos | build | guess* | -w:write write-changes:write diff format=

mvn,mvnw,mvnd | build | maven-goal* | ${MAVEN}
gradle,gradlew | build | gradle-task* | ${GRADLE}
sbt | build | sbt-task* | -v -batch -no-colors
ant | build | task* | -[qvp] -quiet -verbose -f=makefile
javac,javadoc,kotlinc | build | guess* | -g -d=write -cp= -classpath= -class-path= -p= -module-path= -add-modules= -sourcepath=list -source-path=list -source=
  -target= -release= -encoding= -Xlint* -Xdoclint* -Xmaxerrs= -Xmaxwarns= -Werror -nowarn -deprecation -parameters -implicit* -enable-preview
  -quiet -verbose -version
java | read | script | -version -jar -cp= -classpath= -ea
javap,jdeps | read | guess* | -[cpvsl] -cp= -classpath= -class-path= -private -public -constants -verbose -summary
google-java-format,ktlint | build | guess* | -n -[iF]:write replace:write format:write dry-run set-exit-if-changed aosp

cc,gcc,g++,c++,clang,clang++ | build | guess* | ${COMPILER}
cmake | build | guess* | -S*=list -B*=write -G*= -D*=property -U*= -L* -N -j* -v -t=make-target -Wno-* -Wdev -build=write -target=make-target -config=
  -parallel -preset= -list-presets -workflow -fresh -clean-first -verbose -log-level=
ctest | build | text | -[VNQ] -VV -[RELIC]= -LE= -j* -output-on-failure -test-dir=list -preset= -rerun-failed -verbose -extra-verbose -timeout= -parallel
  -tests-regex= -exclude-regex= -label-regex= -label-exclude= -build-config= -show-only -stop-on-failure -repeat= -no-tests= -progress -schedule-random
  -output-junit=write
autoreconf,autoconf,automake,autoheader,aclocal,libtoolize | build | | -[fivac] force install verbose add-missing copy foreign
ninja | build | make-target* | -[vn] -[jk]= -C=folder -t=ninja-tool
meson setup,configure,compile,test | build | guess* | -v -[jt]= -C=folder -D*=property buildtype= reconfigure wipe print-errorlogs verbose suite= list
  no-rebuild timeout-multiplier=
zig build | build | task* | summary=
bear,scan-build | build | command | append output=write
valgrind | build | command | -[qvs] quiet tool leak-check show-leak-kinds errors-for-leak-kinds track-origins track-fds error-exitcode num-callers
  suppressions=read log-file=write
clang-format | build | guess* | -n -i:write -style=clang-style -dry-run -Werror -verbose -lines=
clang-tidy,run-clang-tidy,cppcheck | build | guess* | -q -p=list -j*= -I*=list -D*= -checks= -fix -quiet -enable= -std= -warnings-as-errors= -header-filter=
  -config-file=read -inline-suppr -error-exitcode= -suppress= -inconclusive -force -language= -template= -project=read
gcov,gcovr,lcov,genhtml | build | guess* | -[bc] -[dr]=list -o=write capture directory=list root=list output-file=write output-directory=write summary
  print-summary filter= exclude=
flex,bison | build | read | -[dv] -o=write
doxygen | build | makefile
ar rc,rcs,cr,crs | build | write read*
ar t,tv | read | read
ranlib,strip | build | write* | -[gsx]
pkg-config | read | text* | cflags libs modversion exists static list-all
nm,objdump,readelf,size,otool | read | read* | -[aACdDfghlLnprsStTuWx] -[Mj]= demangle defined-only undefined-only dynamic syms headers wide disassemble
  no-show-raw-insn size-sort print-size
addr2line,c++filt | read | text* | -[Cfip] -e=read
`;
