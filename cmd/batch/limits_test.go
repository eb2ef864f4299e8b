//go:build linux

package main

import (
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// Each script would run for hours, or fail, if its work were not in proportion to its input.
func TestSmallInputsCostLittle(t *testing.T) {
	for script, want := range map[string]string{
		`for i in $(seq 30); do mkdir d$i; ln -s ../d$((i+1)) d$i/a; ln -s ../d$((i+1)) d$i/b; done; mkdir d31; echo LL > d31/x
			batch --ordered --no-time d1 > one; batch --no-time d1 | sort > two; sort one | cmp - two && tail -n 2 one`: "followed 100 times",
		`mkdir -p top/arg other; echo LL > top/x; echo LL > top/arg/y; ln -s .. top/arg/up; ln -s ../.. top/arg/upper; batch top/arg`: `"ok":1,"errors":0,"timeouts":0,"skipped":2`,
		`d=$(seq -s / 100); mkdir -p $d; echo LL > $d/x; ulimit -n 32; batch -j 2 1`:                                                  `"ok":1,"errors":0`,
		`printf 'model = "life"\n[sweep]\nseed = { from = 1, to = 9_000_000_000_000 }' > s
			batch render --max-sweep 9000000000000 's#seed=8000000000000' -o a.png; ls -A`: "a.png\ns\n",
		`echo '3o!' > blinker.rle; batch render blinker.rle --generations 1000000000000 -o a.png; ls`:                                 "a.png\n",
		`{ echo 'model = "mandala"'; seq 2500 | sed 's/.*/[[clicks]]\nx = 1\ny = 2\ngeneration = 0\ncolor = [1, 2, 3]/'; } | batch -`: `"clicks":2500`,
		`echo LL > a; { echo 'model = "other"'; seq 20000 | sed 's/.*/k& = 1/'; } > config.toml; batch .`:                             `"ok":1,"errors":0,"timeouts":0,"skipped":1`,
		`{ printf 'model = "life"\nimmortal = '; yes [ | head -n 500000 | tr -d '\n'; } | batch -`:                                    `"errors":1`,
		`{ seq 200000 | sed 's/.*/a&: 1/' | paste -sd,; batch gen aunts --aunts 2000; } | batch -`:                                    `"complete":true`,
	} {
		if got, _ := shell(t, t.TempDir(), "exec timeout 60 sh -c '"+strings.ReplaceAll(script, "'", `'\''`)+"'"); !strings.Contains(got, want) {
			t.Errorf("%s: got %.2000s", script, got)
		}
	}
}

func TestFilesAreWrittenWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	out, _ := shell(t, dir, `echo LL > a; batch compare a --html page.html; cp page.html kept; batch --pictures shown -o log a
		(trap '' XFSZ; ulimit -f 1; batch compare a --html page.html; batch gen aunts --out lists; batch render --zoom 999 a -o a.gif)
		cmp page.html kept; ls -A . lists | tr '\n' ' '
		for f in shown/*; do : > "$f"; done; batch --pictures shown -o log --resume a; tail -n 1 log`)
	for _, want := range []string{"page.html: file too large", "000001.txt: file too large", "a.gif: file too large", ".: a kept lists log page.html shown  lists: {", `"ok":1,`} {
		if !strings.Contains(out, want) || strings.Contains(out, "differ") {
			t.Errorf("want %s in %s", want, out)
		}
	}
}

func TestAFileUnderALeaseIsRead(t *testing.T) {
	dir := t.TempDir()
	shell(t, dir, "echo LL > a")
	file, err := os.OpenFile(filepath.Join(dir, "a"), os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, syscall.SIGIO)
	defer signal.Stop(asked)
	fd := file.Fd()
	if _, err := unix.FcntlInt(fd, unix.F_SETLEASE, unix.F_WRLCK); err != nil {
		t.Skip("there are no leases:", err)
	}
	go func() {
		select {
		case <-asked:
			time.Sleep(50 * time.Millisecond)
			_, _ = unix.FcntlInt(fd, unix.F_SETLEASE, unix.F_UNLCK)
		case <-t.Context().Done():
		}
	}()
	if out, status := shell(t, dir, "batch a"); status != 0 {
		t.Error(out)
	}
}

func TestALogMayBeASlowPipe(t *testing.T) {
	out, _ := shell(t, t.TempDir(), `batch gen aunts --aunts 3 --count 999 --out lists; batch -o /dev/stdout lists | { sleep .3; tail -n 1; }`)
	if !strings.Contains(out, `"ok":999`) {
		t.Error(out)
	}
}
