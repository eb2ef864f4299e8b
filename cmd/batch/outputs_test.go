//go:build linux

package main

import (
	"strings"
	"testing"
)

// Each script sets $f to an input, which its last command is told to write to.
func TestNoCommandOverwritesItsInput(t *testing.T) {
	const setup = `echo '3o!' > z.rle; echo LL > grid; printf 'model = "life"\npattern = "z.rle"' > s.toml; `
	for _, c := range []struct{ prepare, command string }{
		{`f=z.rle`, `batch render z.rle -o z.rle`},
		{`f=z.rle; ln -s z.rle link.rle`, `batch render z.rle -o link.rle`},
		{`f=z.rle; ln -s . here`, `batch render here/z.rle -o z.rle`},
		{`f=z.rle`, `batch render - -o z.rle < z.rle`},
		{`f=z.rle`, `batch render s.toml -o z.rle`},
		{`f=empty; : > $f`, `batch grid empty -o empty`},
		{`f=empty; : > $f`, `batch grid --files-from empty -o empty`},
		{`f=empty; : > $f`, `batch compare grid --baseline empty --html empty`},
		{`f=empty; : > $f`, `batch check --solvers empty -o empty grid`},
		{`f=log; batch -o log grid`, `batch log -o log --force`},
		{`f=old.csv; batch --format csv -o $f grid`, `batch grid --expect $f -o $f --force`},
		{`f=page; batch compare grid --html page`, `batch compare page --html page`},
		{`batch --save b s.toml; f=$(ls b/*); sed -i "s|z.rle|$f|" s.toml`, `batch --save b s.toml`},
		{`f=z.rle; batch --save b z.rle; ln -sf ../z.rle b/*`, `batch --save b z.rle`},
		{`f=z.rle; batch --pictures p z.rle; ln -sf ../z.rle p/*`, `batch --pictures p .`},
		{`batch check --solver 'echo 7 7' --shrink s grid; f=$(ls s/*.txt); rm s/*.refout; echo LLL > $f`, `batch check --solver 'echo 7 7' --shrink s $f`},
	} {
		script := setup + c.prepare + `; cp "$f" .before || exit 9; ` + c.command + `; cmp .before "$f"`
		if out, status := shell(t, t.TempDir(), script); status != 0 {
			t.Errorf("%s: %.300s", c.command, out)
		}
	}
}

func TestARecordsFileIsItsOwnAndWhole(t *testing.T) {
	for flag, field := range map[string]string{"--save": "board", "--pictures": "picture"} {
		setup := `echo 'b2o$2o$bo!' > r.rle
			run() { batch ` + flag + ` out --resume --generations $1 -o $1.log r.rle; }
			named() { sed -n 's/.*"` + field + `":"\([^"]*\)".*/\1/p' $1.log | tail -n 1; }
			run 10; cp "$(named 10)" right; `
		for _, then := range []string{
			`run 20; run 20; grep -q '"resumed":1' 20.log || exit 9`,
			`truncate -s -3 "$(named 10)"; run 10; [ $(ls out | wc -l) = 1 ] || exit 9`,
			`run 20; cat "$(named 20)" > other; cp other "$(named 10)"; run 10`,
			`sed -i 's/,"` + field + `_digest":"[0-9a-f]*"//' 10.log; truncate -s -3 "$(named 10)"; run 10`,
		} {
			if out, status := shell(t, t.TempDir(), setup+then+`; cmp right "$(named 10)"`); status != 0 {
				t.Errorf("%s, %s: exit code %d, %s", flag, then, status, out)
			}
		}
	}
}

func TestPlayObeysBROWSER(t *testing.T) {
	const script = `echo 'echo "opened $*"; kill $PPID' > browser.sh
		b=$(command -v batch); sh=$(command -v sh); timeout 5 env PATH=/none BROWSER="missing:$sh browser.sh %s now" "$b" play`
	if out, _ := shell(t, t.TempDir(), script); !strings.Contains(out, "opened http://127.0.0.1:") || !strings.Contains(out, " now\n") {
		t.Error(out)
	}
}

func TestPlayOpensTheSystemsBrowser(t *testing.T) {
	const script = `b=$(command -v batch); printf '#!/bin/sh\necho "opened $*"; kill $PPID\n' > xdg-open; chmod +x xdg-open
		timeout 5 env -u BROWSER PATH="$PWD" "$b" play
		{ timeout 5 env -u BROWSER PATH=/none "$b" play 2>&1 & echo $! > pid; } | { grep -m 1 browser; kill "$(cat pid)"; }`
	out, _ := shell(t, t.TempDir(), script)
	if !strings.Contains(out, "opened http://127.0.0.1:") || !strings.Contains(out, "no browser could be started") {
		t.Error(out)
	}
}
