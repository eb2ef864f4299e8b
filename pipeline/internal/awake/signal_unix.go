//go:build unix

package awake

import (
	"os"
	"os/signal"
	"syscall"
)

// HandleSuspension takes over SIGTSTP for the rest of the process's life.
func HandleSuspension() {
	if signal.Ignored(syscall.SIGTSTP) {
		return
	}
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, syscall.SIGTSTP)
	go func() {
		for range asked {
			during(stopSelf)
		}
	}()
}

func stopSelf() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if syscall.Kill(os.Getpid(), syscall.SIGSTOP) == nil {
		<-continued // this thread may run on for a moment
	}
}
