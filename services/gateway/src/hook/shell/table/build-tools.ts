// Go, Rust, Java and C, and the task runners that serve any language.

const GO_BUILD = `-[anvx] -C=folder -p= -race -msan -asan -cover -covermode= -coverpkg= -tags= -mod= -trimpath -buildvcs -buildmode= -json
  -ldflags=linker -gcflags= -toolexec=!run -exec=!run`;

const CARGO = `-[pjF]= package= workspace all exclude= lib bins bin= examples example= tests test= benches bench= all-targets features=
  all-features no-default-features release -r profile= target= target-dir=write manifest-path=read message-format= jobs= keep-going timings`;

const COMPILER = `-[cSEgwv] -o*=write -I*=list -L*=list -isystem=list -include=read -x= -l*= -D*= -U*= -O* -g* -W* -f* -m* -std* -pedantic
  -pedantic-errors -rdynamic -no-pie -pie -MT= -pthread -shared -static -ansi -pipe -M -MM -MD -MMD -MP -MF=write -framework= -Wl,*!unknown -Wp,*!unknown -Wa,*!unknown
  -fplugin*!run -fpass-plugin*!run -fmodule-mapper*!run -fdump-*!unknown -fopt-info*!unknown`;

export const BUILD_TOOLS = `
make,gmake | build | task* | -[Bknqsiw] -j? -C=folder -f=makefile file=makefile directory=folder jobs keep-going dry-run just-print silent quiet
  always-make print-directory
just | build | task* | -[nqv] -l:text list:text summary show= dry-run quiet
task | build | task* | -[fsvp] -[la]:text -d=folder list:text list-all:text force silent verbose parallel dry dir=folder
mise | build | task guess* | -[qv] -C=folder quiet cd=folder
mise run,r | build | task guess* | -f force
mise exec,x | build | command
mise tasks,ls,list,current,which,where,version | read | text*
mise tasks run,add,edit | unknown | text* | *
mise install,i | build | package*
mage,rake,rush,sbt,scons | build | task* | -v
moon run | build | task*
bazel,bazelisk build,test,coverage | build | text* | -[kc] keep_going config= test_output= test_filter= verbose_failures jobs=

go | unknown | | -C=folder
go build | build | guess* | ${GO_BUILD} -o=write
go vet,fmt,fix,generate,list | build | guess* | ${GO_BUILD} -[emu] -f= -deps -test -run=
go test | build | guess* | ${GO_BUILD} -c -o=write -run= -skip= -count= -timeout= -short -failfast -parallel= -cpu= -shuffle= -list= -vet=
  -bench= -benchmem -benchtime= -fuzz= -fuzztime= -fullpath -coverprofile=write -cpuprofile=write -memprofile=write -trace=write -update
go doc,version,help | read | text* | -[cum] -all -src -short
go env | read | text text* | -json
go mod download | build | package* | -x -json
go mod tidy,verify,vendor,graph,why | build | text* | -[vxem] -diff -json
go clean | build | | -cache -testcache
go work sync | build
go tool cover | build | | -func=read -html=read -o=write
go run | run | guess* | *
go get,install | install | guess* | *
gofmt,goimports,gofumpt | build | guess* | -[dels] -w:write -r= -local= -extra
staticcheck,govulncheck | build | guess* | -checks= -tags= -f=
gotestsum | build | | -f= format= junitfile=write
golangci-lint run,fmt,version,linters | build | guess* | -[vn] -[EDj]= -c=read config=read fix fast fast-only timeout= enable= disable= enable-only=
  disable-all default= new new-from-rev= new-from-merge-base= build-tags= tests out-format= max-issues-per-linter= max-same-issues= verbose
  debug diff color= allow-parallel-runners

cargo | unknown | | -[qvV] quiet verbose color= locked frozen offline list
cargo build,b,check,c,doc,fetch | build | | ${CARGO} no-deps document-private-items
cargo clean | build | | ${CARGO} doc target-dir=remove-tree
cargo test,t,bench | build | guess* | ${CARGO} doc no-run no-fail-fast
cargo nextest run,list | build | text* | ${CARGO} -[EP]= no-fail-fast no-capture nocapture retries= test-threads= run-ignored= status-level=
cargo clippy,fix | build | guess* | ${CARGO} fix allow-dirty allow-staged no-deps
cargo fmt | build | guess* | -p= all check package= manifest-path=read
cargo tree,metadata,version,pkgid,locate-project | build | text* | ${CARGO} -d -[ie]= duplicates invert= edges= depth= no-deps format-version=
cargo make,xtask | build | task
cargo run,r | run | guess* | *
cargo add,remove,rm,install,uninstall,update | install | guess* | *
cargo publish,yank,login,owner | network | guess* | *
rustfmt | build | write* | check edition=
rustc | build | read* | -[OgV] -o=write edition= test crate-type= explain=
rustup show | read | text*

mvn,mvnw | build | task* | -[qBeoUXNVv] -am -amd -fae -ff -ntp -pl= -rf= -T*= -P*= -f=read -D*=property -version -quiet -batch-mode -offline -errors
  -no-transfer-progress -also-make -projects= -fail-at-end
gradle,gradlew | build | task* | -[qiswmv] -x= -p=folder -D*=property -P*=property tests= quiet info warn stacktrace daemon parallel
  continue offline console= rerun rerun-tasks build-cache configuration-cache warning-mode= dry-run exclude-task= configuration= fail-fast
  refresh-dependencies scan!network
ant | build | task* | -[qv] -quiet -verbose
javac | build | guess* | -g -d=write -cp= -classpath= -class-path= -sourcepath=list -source= -target= -release= -encoding= -Xlint* -Werror
  -nowarn -deprecation -parameters -version
java | read | script | -version -jar -cp= -classpath= -ea

cc,gcc,g++,c++,clang,clang++ | build | guess* | ${COMPILER}
cmake | build | guess* | -S*=list -B*=write -G*= -D*=property -j* -t=task -Wno-dev -build=write -target=task -config= -parallel -preset= -fresh
  -clean-first -verbose
ctest | build | text | -[VNQ] -VV -[REL]= -C= -j* -output-on-failure -test-dir=list -preset= -rerun-failed -verbose -timeout= -parallel
autoreconf | build | | -[fiv] force install verbose
ar rc,rcs,cr,crs | build | write read*
pkg-config | read | text* | cflags libs modversion exists static list-all
ninja | build | task* | -[vn] -[jk]= -C=folder
meson setup,compile,test | build | guess* | -v -C=folder buildtype= reconfigure print-errorlogs verbose
clang-format | build | guess* | -n -i:write -style= -dry-run -Werror
clang-tidy,cppcheck | build | guess* | -q -p=list -checks= -fix -quiet -enable= -std=
shellcheck,shfmt,actionlint,hadolint | build | guess* | -[xadl] -w:write -[efsSi]= severity= shell= format= exclude=
nm,objdump,readelf,size | read | read* | -[aCdDghlrsStTuWx]
`;
