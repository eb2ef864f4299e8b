package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite expected output")

// TestMain also puts this binary on the PATH, under both of the command's names.
// BATCH_UNDER_TEST may name a program called batch to be tested in its place.
func TestMain(m *testing.M) {
	if other := os.Getenv("BATCH_UNDER_TEST"); other != "" {
		_ = os.Setenv("PATH", filepath.Dir(other)+string(filepath.ListSeparator)+os.Getenv("PATH"))
		delete(programs, "batch")
	}
	testscript.Main(m, programs)
}

// programs are the names under which this binary is on the PATH.
var programs = map[string]func(){"batch": main, "puzzlebatch": main, "batch-with-counter": mainWithCounter, "batch-with-floors": mainWithFloors}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", inRepository(t, "inputs/examples"))
			env.Setenv("DRIVE", filepath.VolumeName(env.WorkDir))
			env.Setenv("BELOW_DRIVE", env.WorkDir[len(filepath.VolumeName(env.WorkDir)):])
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// "status N program args..." wants exactly that exit code.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := strconv.Itoa(statusOf(ts.Exec(args[1], args[2:]...))); got != args[0] {
					ts.Fatalf("exit code %s, want %s", got, args[0])
				}
			},
			// "records FILE" holds a log, or stdout, to the schema.
			"records": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(validateLog(t, ts.ReadFile(args[0])))
			},
		},
	})
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

func inRepository(t *testing.T, path string) string {
	t.Helper()
	absolute, err := filepath.Abs(filepath.Join("..", "..", path))
	if err != nil {
		t.Fatal(err)
	}
	return absolute
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
