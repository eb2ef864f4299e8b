//go:build unix

package shell

import (
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// cannotRun are the shell's ways of saying that it could not run the command.
var cannotRun = []int{126, 127}

// ProgramSuffix ends the name of a program's file.
const ProgramSuffix = ""

// Parse replaces each placeholder by a reference to an argument of the
// script, quoted to suit where it stands. A word for which leadsHome is true,
// such as the solver's own program, is made to lead back from another directory.
func Parse(line string, leadsHome func(word string) bool) (*Command, error) {
	c := &Command{}
	refer := func(before, after string) func(string) string {
		return func(name string) string {
			if !slices.Contains(c.names, name) {
				c.names = append(c.names, name)
			}
			return before + "${" + strconv.Itoa(slices.Index(c.names, name)+1) + "}" + after
		}
	}
	expand := func(piece string) string {
		switch piece[0] {
		case '"': // this stays one word even inside "$(…)"
			return Expand(piece, refer(`${1+"`, `"}`))
		case '\'':
			return Expand(piece, refer(`'"`, `"'`))
		}
		return Expand(piece, refer(`"`, `"`))
	}
	var script strings.Builder
	startsWord := true
	previous := ""
	pieces := word().FindAllString(line, -1)
	for i, w := range pieces {
		if startsWord && !writesNext(previous) {
			var unquoted, expanded string
			for _, piece := range firstWord(pieces[i:]) {
				unquoted += strings.Trim(piece, `"'`)
				expanded += expand(piece)
			}
			if leadsHome(unquoted) {
				// A file that the command has made by then, as a compiler makes a.out, comes first.
				script.WriteString(refer(`"$([ -e `+expanded+` ] && echo . || printf %s "`, `")"/`)(Home))
			}
		}
		if strings.TrimSpace(w) != "" {
			previous = w
		}
		script.WriteString(expand(w))
		startsWord = len(w) == 1 && strings.ContainsAny(w, " \t\n;&|(")
	}
	c.script = script.String()
	return c, nil
}

// firstWord is the pieces that the shell joins into one word, as it does p, {part} and .sh.
func firstWord(pieces []string) []string {
	end := slices.IndexFunc(pieces, func(piece string) bool { return len(piece) == 1 && !plainWord().MatchString(piece) })
	if end < 0 {
		return pieces
	}
	return pieces[:end]
}

// prepare makes a process in a session of its own, by which all that it starts can be found.
func (c *Command) prepare(values, environment []string) *exec.Cmd {
	cmd := &exec.Cmd{Path: "/bin/sh", Args: append([]string{"/bin/sh", "-c", c.script, "sh"}, values...), Env: environment}
	cmd.SysProcAttr = sessionAttributes()
	return cmd
}

func (p *process) killAll(running bool) {
	session := p.cmd.Process.Pid
	_ = syscall.Kill(-session, syscall.SIGKILL) // there may be nobody left
	_ = p.shell.Kill()                          // it may have left the session
	killSession(session, !running)
}

func peakBytes(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	peak := int64(usage.Maxrss) //nolint:unconvert // narrower on 32-bit systems
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return peak
}

// watchdogScript waits until its input is closed, as it is however we end. It
// then ends the processes that have our mark in their environment, and removes the directory.
const watchdogScript = `read -r _
for round in 1 2 3 4 5; do
	left=$(grep -lszxF "$1" /proc/[0-9]*/environ | cut -d / -f 3)
	[ -n "$left" ] || break
	kill -9 $left
done
rm -rf "$2" || { chmod -R u+rwx "$2"; rm -rf "$2"; }`

// StartWatchdog sees to it that nothing is left of the solvers even if we are killed.
func StartWatchdog(mark, dir string) (stop func(), err error) {
	cmd := exec.Command("/bin/sh", "-c", watchdogScript, "sh", mark, dir) //nolint:noctx // it must outlive us
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	pipe, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	return func() {
		_ = pipe.Close()
		_ = cmd.Wait() // what it could not remove is only litter
	}, err
}
