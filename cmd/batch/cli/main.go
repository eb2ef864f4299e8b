// Package cli is the commands of batch. A program of a few lines that calls
// [Main] is batch with more kinds of input.
package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/command"
	"github.com/puzzlebatch/batch/pipeline/kind"
)

const (
	exitOK         = 0
	exitFailed     = 1 // some input failed, or none was found
	exitFatal      = 2 // the run itself could not go on
	exitSignalBase = 128
	exitBrokenPipe = exitSignalBase + 13
)

// errFailed means exit 1, for reasons that the output has already given.
var errFailed = errors.New("some input failed")

// interrupted is the cause of a context that a signal ended.
type interrupted struct{ signal syscall.Signal }

func (i interrupted) Error() string { return i.signal.String() }

// Main runs the command that the process's arguments name, and exits. The given
// kinds are offered a file after the default ones.
func Main(more ...*kind.Kind) {
	name := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	root := newRoot(name, append(pipeline.DefaultKinds(), more...)) // without a command it is run, in run.go
	err := execute(root)
	code, explain := exitCode(err)
	if explain {
		complain(root, err)
	}
	os.Exit(code)
}

func execute(root *cobra.Command) error {
	if err := checkSpelling(root, os.Args[1:]); err != nil {
		return err
	}
	ctx := watchSignals()
	err := root.ExecuteContext(ctx)
	if errors.Is(err, context.Canceled) {
		return cmp.Or(context.Cause(ctx), err)
	}
	return err
}

func exitCode(err error) (code int, explain bool) {
	if i, ok := errors.AsType[interrupted](err); ok {
		return exitSignalBase + int(i.signal), false
	}
	_, badInput := errors.AsType[*pipeline.InputError](err)
	switch {
	case err == nil:
		return exitOK, false
	case errors.Is(err, errFailed):
		return exitFailed, false
	case badInput:
		return exitFailed, true
	case isBrokenPipe(err):
		return exitBrokenPipe, false
	}
	return exitFatal, true
}

// windDownTime is how long a signalled run may take to end, as when nobody reads its output.
const windDownTime = 5 * time.Second

// watchSignals ends the context at the first signal, and the process at the second.
func watchSignals() context.Context {
	// Caught, a broken pipe is an error to wind down from; otherwise Go would die on the spot.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	command.HandleSuspension()

	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		first, _ := (<-signals).(syscall.Signal)
		cancel(interrupted{first})
		select {
		case <-signals:
		case <-time.After(windDownTime):
		}
		os.Exit(exitSignalBase + int(first))
	}()
	return ctx
}

func isBrokenPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData))
}

// exitOnSignal makes the first signal end the process, until stop is called.
func exitOnSignal(ctx context.Context) (stop func() bool) {
	return context.AfterFunc(ctx, func() {
		code, _ := exitCode(context.Cause(ctx))
		os.Exit(code)
	})
}
