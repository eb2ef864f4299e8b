package shell

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/puzzlebatch/batch/inputs/text"
)

// cannotRun is the shell's way of saying that it could not run the command.
var cannotRun = []int{9009}

// ProgramSuffix ends the name of a program's file.
const ProgramSuffix = ".exe"

func variable(name string) string { return "BATCH_" + strings.ToUpper(name) }

// Parse refers to the values through the environment: cmd.exe has no
// arguments for a command line. It adds quotes only where there are none already.
func Parse(line string) (*Command, error) {
	c := &Command{names: Placeholders(line)}
	if c.Uses("text") {
		return nil, errors.New("{text} cannot be quoted safely on Windows; use {input}")
	}
	pieces := strings.Split(line, `"`)
	for i, piece := range pieces {
		quote := strings.Repeat(`"`, 1-i%2)
		pieces[i] = Expand(piece, func(name string) string { return quote + "%" + variable(name) + "%" + quote })
	}
	c.script = strings.Join(pieces, `"`)
	return c, nil
}

var variableUse = text.Pattern(`%(\w+)%`)

// Words lists the words of a line, without their quotes.
func Words(line string) []string {
	words, _ := windows.DecomposeCommandLine(line) // a line with a zero byte cannot be run
	return words
}

func (c *Command) withoutShell(*Launch) (program string, argv []string) { return "", nil }

func (c *Command) prepare(values []string, attr *os.ProcAttr) (argv []string) {
	attr.Sys = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + c.script + `"`}
	attr.Env = slices.Clone(attr.Env)
	for i, name := range c.names {
		attr.Env = append(attr.Env, variable(name)+"="+values[i])
	}
	program, _ := exec.LookPath("cmd.exe") // starting it meets the error again
	return []string{program}
}

var builtins = strings.Fields("call cd chdir cls copy date del dir echo erase exit for if md mkdir mklink move path pause popd pushd rd rem ren rmdir set start time type ver")

// noteMissing gives a command whose program is nowhere the exit code that a script would have. cmd /c itself exits with 1.
func (c *Command) noteMissing(run *Execution, launch *Launch) {
	words := Words(c.script)
	if run.ExitCode == nil || *run.ExitCode != 1 || len(words) == 0 || strings.ContainsAny(words[0], "%(@&|<>") || slices.Contains(builtins, strings.ToLower(words[0])) {
		return
	}
	_, notOnPath := exec.LookPath(words[0])
	if _, notHere := exec.LookPath(filepath.Join(launch.Dir, words[0])); notOnPath != nil && notHere != nil {
		run.ExitCode = new(cannotRun[0])
	}
}

// contain puts the process in a job, with all that it starts from then on. release ends them, and returns their processor time.
func (p *process) contain() (release func() time.Duration) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return func() time.Duration { return 0 }
	}
	// If we are killed, the job's last handle closes.
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	_ = p.shell.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) }) // it may have ended
	return func() time.Duration {
		const tick = 100 * time.Nanosecond
		var used struct {
			user, kernel int64
			_            [4]int64
		}
		_ = windows.QueryInformationJobObject(job, windows.JobObjectBasicAccountingInformation, uintptr(unsafe.Pointer(&used)), uint32(unsafe.Sizeof(used)), nil)
		_ = windows.CloseHandle(job)
		return time.Duration(used.user+used.kernel) * tick
	}
}

// killAll ends a process tree, which can be found only while its root lives.
func (p *process) killAll(running bool) {
	if running {
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.shell.Pid)).Run() //nolint:noctx // the context has ended
		_ = p.shell.Kill()
	}
}

func (*process) suspend(bool) {}

// peakBytes is not known here: the shell's is all that could be had.
func peakBytes(*os.ProcessState) int64 { return 0 }

// StartWatchdog only removes the directory here, and only at an orderly end.
func StartWatchdog(_, dir string) (stop func(), err error) {
	return func() { _ = os.RemoveAll(dir) }, nil
}
