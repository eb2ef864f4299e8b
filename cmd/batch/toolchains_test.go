//go:build linux && (amd64 || arm64)

package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// Each project is in a home, and has day1.txt. Its solver prints 10 by code that is in another file.
var toolchainProjects = []struct{ needs, setup, flags, edited string }{
	{"python3", `python3 -m venv --without-pip ~/venv; PATH=~/venv/bin:$PATH; echo 'k = 1' > $(echo ~/venv/lib/*/site-packages)/package.py
		echo 'import package; n = 10 * package.k' > day0.py; echo 'import day0; print(day0.n)' > day1.py`, `--solver 'python3 day1.py'`, "day0.py"},
	{"python3", `python3 -m venv --without-pip .venv; edited=$(echo .venv/lib/*/site-packages)/package.py; echo 'n = 10' > $edited
		echo 'import package; print(package.n)' > day1.py`, `--solver '.venv/bin/python day1.py'`, "$edited"},
	{"node", `mkdir -p .git node_modules/ten 1; echo 'module.exports = 10' > node_modules/ten/index.js; echo 'console.log(require("ten"))' > 1/a.js`,
		`--dir 1 --solver 'node a.js'`, "node_modules/ten/index.js"},
	{"cc", `mkdir 1; echo '#define N 10' > n.h; printf '#include <stdio.h>\n#include "../n.h"\nint main() { printf("%%d", N); }' > 1/a.c`,
		`--dir 1 --build 'cc a.c' --solver ./a.out`, "n.h"},
	{"c++", `echo 'const int n = 10;' > n.h; printf '#include <cstdio>\n#include "n.h"\nint main() { std::printf("%%d", n); }' > a.cc`,
		`--build 'c++ -o {bin} a.cc' --solver {bin}`, "n.h"},
	{"javac", `echo 'class N { static int n = 10; }' > N.java
		echo 'class A { public static void main(String[] a) throws Exception { java.io.File.createTempFile("abc", ""); System.out.println(N.n); } }' > A.java`,
		`--build 'javac A.java' --solver 'java A'`, "N.java"},
	{"go", `mkdir -p 1 n ../proxy/example.com/one@v1.0.0 ../proxy/example.com/one/@v; cd ../proxy
		echo 'module example.com/one' | tee example.com/one/@v/v1.0.0.mod > example.com/one@v1.0.0/go.mod; echo 'package one; const K = 1' > example.com/one@v1.0.0/a.go
		python3 -c 'import glob, zipfile; z = zipfile.ZipFile("example.com/one/@v/v1.0.0.zip", "w"); [z.write(f) for f in glob.glob("example.com/one@*/*")]; z.close()'
		cd ../project; printf 'module m\ngo 1.21\nrequire example.com/one v1.0.0\n' > go.mod
		echo 'package n; import "example.com/one"; const N = 10 * one.K' > n/n.go; echo 'package main; import "m/n"; func main() { println(n.N) }' > 1/a.go
		GOFLAGS=-modcacherw GOSUMDB=off GOPROXY=file://$HOME/proxy go mod tidy; rm -r ../proxy; export GOPROXY=off`,
		`--dir 1 --solver 'go run . 2>&1'`, "n/n.go"},
	{"cargo", `mkdir -p src ~/.cargo $REGISTRY/3/o one-1.0.0/src; printf '[package]\nname = "one"\nversion = "1.0.0"\n' > one-1.0.0/Cargo.toml
		echo 'pub const K: i32 = 1;' > one-1.0.0/src/lib.rs; tar czf $REGISTRY/one.crate one-1.0.0; rm -r one-1.0.0
		echo '{"dl": "'$URL'/{crate}.crate"}' > $REGISTRY/config.json
		echo '{"name": "one", "vers": "1.0.0", "deps": [], "features": {}, "cksum": "'$(sha256sum < $REGISTRY/one.crate | cut -c 1-64)'"}' > $REGISTRY/3/o/one
		printf '[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "sparse+%s/"\n' $URL > ~/.cargo/config.toml
		printf '[package]\nname = "a"\nversion = "1.0.0"\nedition = "2021"\n[dependencies]\none = "1"\n' > Cargo.toml
		echo 'pub const N: i32 = 10 * one::K;' > src/n.rs; echo 'mod n; fn main() { println!("{}", n::N) }' > src/main.rs
		cargo fetch; rm -r $REGISTRY/*`, `--solver 'cargo run -q'`, "src/n.rs"},
}

// The edit keeps the file's size and takes an old time, as when a backup is restored.
const checkEditAndCheck = `
	check() { without $LACKS batch check --inputs 'day{day}.txt' FLAGS -o ~/log --resume; echo "exit $?"; }
	check; check; tail -n 1 ~/log
	sed -i 's/= 10/= 11/; s/N 10/N 11/' EDITED; touch -t 200101010000 EDITED
	check; grep '"event":"check"' ~/log`

func TestToolchainsNeedNoKey(t *testing.T) {
	t.Parallel()
	needFullConfinement(t)
	for _, project := range toolchainProjects {
		for _, lacks := range []string{"nothing", "landlock-seccomp"} {
			if project.needs == "go" && lacks != "nothing" {
				continue // each case builds the standard library
			}
			t.Run(project.needs+" without "+lacks, func(t *testing.T) {
				t.Parallel()
				_, noPython := exec.LookPath("python3")
				if _, err := exec.LookPath(project.needs); err != nil || noPython != nil || testing.Short() {
					t.Skip("it is not installed, or takes long")
				}
				registry := t.TempDir()
				server := httptest.NewServer(http.FileServer(http.Dir(registry)))
				defer server.Close()
				out, _ := shell(t, t.TempDir(), "REGISTRY="+registry+" URL="+server.URL+" LACKS="+lacks+`
					export RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup} HOME=$PWD; unset XDG_CACHE_HOME XDG_CONFIG_HOME CARGO_HOME GOPATH GOMODCACHE GOFLAGS
					mkdir project; cd project; echo 5 > day1.txt; echo 10 > day1.refout
					`+project.setup+strings.NewReplacer("FLAGS", project.flags, "EDITED", project.edited).Replace(checkEditAndCheck)+"\nchmod -R u+w ~")
				if strings.Count(out, "exit 0") != 2 || !strings.Contains(out, `"resumed":1`) || !strings.Contains(out, "got 11, expected 10") {
					t.Error(out)
				}
			})
		}
	}
}

// The other tests run as whoever starts them, which in a container is root.
func TestConfinementNeedsNoRoot(t *testing.T) {
	t.Parallel()
	needFullConfinement(t)
	if os.Geteuid() != 0 {
		t.Skip("all tests run without root")
	}
	dir, err := os.MkdirTemp("", "user") //nolint:usetesting // those of a test are closed to other users
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	if out, status := shell(t, dir, `chmod 777 .; cp "$(command -v batch)" batch`); status != 0 {
		t.Fatal(out)
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "PATH=$PWD:$PATH\n"+homeWithProject+`echo 6 > day2.txt; echo 1 > day2.refout
		batch check -j 1 --inputs 'day{day}.txt' --solver 'set -e; mkdir d; touch d/a; chmod 0 d; tool >&2; ! cat $REAL/day1.refout; ! touch $REAL/data && echo 1'`)
	cmd.Dir, cmd.Env = dir, []string{"PATH=/usr/bin:/bin", "TMPDIR=" + dir}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	out, err := cmd.CombinedOutput()
	left, _ := filepath.Glob(filepath.Join(dir, "batch-check-*"))
	if err != nil || !strings.Contains(string(out), `"confinement":"full"`) || strings.Count(string(out), `"verdict":"pass"`) != 2 || left != nil {
		t.Errorf("%v, leaving %q: %s", err, left, out)
	}
}
