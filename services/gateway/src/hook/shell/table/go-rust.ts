// Go and Rust.

const GO_BUILD = `-[anvx] -C=folder -p= -race -msan -asan -cover -covermode= -coverpkg= -tags= -mod= -modfile=read -pgo=guess -trimpath -buildvcs
  -buildmode= -json -work -ldflags=linker -gcflags=go-flags -toolexec=!run -exec=!run`;

const GO_TEST = `-c -o=write -run= -skip= -count= -timeout= -short -failfast -parallel= -cpu= -shuffle= -list= -vet= -bench= -benchmem -benchtime= -fuzz=
  -fuzztime= -fuzzminimizetime= -fullpath -coverprofile=write -cpuprofile=write -memprofile=write -blockprofile=write -mutexprofile=write -trace=write
  -args -update -test.v -test.run= -test.count= -test.short -testify.m= -check.f= -check.v -ginkgo.v -ginkgo.focus=`;

const CARGO = `-[pjF]= package= workspace all exclude= lib bins bin= examples example= tests test= benches bench= all-targets features=
  all-features no-default-features release -r profile= target=guess target-dir=write manifest-path=read message-format= jobs= keep-going timings
  future-incompat-report ignore-rust-version`;

export const GO_AND_RUST = `
go | unknown | | -C=folder
go build | build | guess* | ${GO_BUILD} -o=write
go vet,fmt,fix,generate,list | build | guess* | ${GO_BUILD} -[em] -f= -deps -test -run= -diff -all -copylocks -printf -shadow -unusedresult -composites
  -u!fetch -versions!fetch
go test | build | guess* | ${GO_BUILD} ${GO_TEST}
go doc,version,help | read | text* | -[cum] -all -src -short
go env | read | text* | -json
go mod download | build | package* | -x -json
go mod tidy,verify,vendor,graph,why,init | build | text* | -[vxem] -diff -json -go= -compat=
go mod edit | build | | -fmt -json -print -go= -module= -require=!install -replace=!install -droprequire=!install -dropreplace=!install
go clean | build | | -cache -testcache -fuzzcache
go work sync,init,use | build | list* | -r
go tool | read | go-tool
go tool cover | build | | -func=read -html=read -o=write
go tool pprof | build | read* | -top -text -cum -list= -nodecount= -sample_index= -alloc_space -inuse_space
go run | run | guess* | *
go get,install | install | guess* | *
gofmt,goimports,gofumpt,golines | build | guess* | -[dels] -w:write -[rm]= -local= -extra
gci write,diff | build | write* | -s= section= skip-generated
staticcheck,revive,errcheck,gosec,deadcode,ineffassign,gocyclo | build | guess* | -checks= -tags= -f= -config=read -formatter= -exclude= -test -quiet -over=
govulncheck | fetch | guess* | -tags= -test -show=
gotestsum | build | | -f= format= format-hide-empty-pkg junitfile=write jsonfile=write rerun-fails packages=guess max-fails=
ginkgo | build | guess* | -[rpv] -race -cover -focus= -skip= -label-filter= -fail-fast -randomize-all
golangci-lint run,fmt,version,linters,formatters | build | guess* | -[vn] -[EDj]= -c=read config=read no-config fix fast fast-only timeout= enable= disable=
  enable-only= disable-all default= new new-from-rev= new-from-merge-base= whole-files build-tags= tests out-format= output.text.path=write
  output.json.path=write max-issues-per-linter= max-same-issues= issues-exit-code= concurrency= show-stats uniq-by-line verbose debug diff color=
  allow-parallel-runners allow-serial-runners
golangci-lint cache clean,status | build
golangci-lint config verify,path | build
gopls check,references,definition,symbols | build | guess*
benchstat | read | read*
mockery,wire,stringer,mockgen | build | guess* | -type= -package= -source=read -destination=write -output=write
sqlc,templ generate,vet,fmt,compile | build | guess*
buf lint,format,build | build | guess* | -d -w:write diff exit-code
protoc | build | read* | -I*=list -proto_path=list -go_out=write -go_opt= -go-grpc_out=write -go-grpc_opt= -python_out=write -java_out=write -cpp_out=write

cargo | unknown | | -[qvV] quiet verbose color= locked frozen offline list explain=
cargo build,b,check,c,doc,d,rustdoc,fetch,generate-lockfile,verify-project,expand,udeps | build | text | ${CARGO} no-deps document-private-items
cargo clean | build | | ${CARGO} doc target-dir=remove-tree
cargo test,t,bench | build | guess* | ${CARGO} doc no-run no-fail-fast
cargo miri test | build | guess* | ${CARGO}
cargo nextest run,list | build | text* | ${CARGO} -[EP]= no-fail-fast fail-fast no-capture nocapture retries= test-threads= run-ignored= status-level=
  final-status-level= failure-output= success-output= no-tests= cargo-profile= hide-progress-bar no-run
cargo insta test,accept,reject,pending-snapshots | build | guess* | ${CARGO} accept check unreferenced=
cargo llvm-cov,tarpaulin | build | guess* | ${CARGO} lcov html json text summary-only no-report out= output-path=write output-dir=write
cargo hack check,build,test,clippy | build | | ${CARGO} each-feature feature-powerset depth= no-dev-deps
cargo clippy,fix | build | lint* | ${CARGO} fix edition allow-dirty allow-staged allow-no-vcs no-deps
cargo fmt | build | guess* | -p= all check package= message-format= manifest-path=read
cargo machete,sort,shear | build | guess* | -w workspace check
cargo package | build | | ${CARGO} -l allow-dirty no-verify
cargo tree,metadata,version,pkgid,locate-project | build | text* | ${CARGO} -d -[ief]= duplicates invert= edges= depth= prefix= prune= no-dedupe no-deps
  format= format-version= filter-platform=
cargo make,xtask | build | task
cargo search,info,audit,outdated,deny | fetch | text*
cargo run,r | run | guess* | *
cargo add,remove,rm,install,uninstall,update | install | guess* | *
cargo publish,yank,login,owner | network | guess* | *
rustfmt | build | write* | -[lqv] check edition= config= config-path=read
rustc | build | read* | -[OgVv] -o=write edition= test crate-type= crate-name= explain= print= version verbose
rustup show,which | read | text*
rustup toolchain,target,component list | read | | installed
rustup toolchain,target,component add,install,remove,uninstall | install | text* | *
wasm-pack,trunk,mdbook build,test | build | guess* | target= release dev node
taplo fmt,format,check,lint | build | write* | check diff
`;
