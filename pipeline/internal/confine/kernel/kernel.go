// Package kernel starts processes under Linux's own limits, without root.
//
// Landlock keeps them from writing outside our folders, and from reading what is closed.
// A seccomp filter stops each system call that names a path or opens a socket, until a [Guard] has seen it.
//
// Both bind the thread that applies them and all that it forks. That cannot be a thread of ours: it would
// hold up the collector while its child waits for the guard, which waits for the collector.
// So a [Spawner] is a second process of this program, which does nothing but fork.
package kernel

import "syscall"

// An Action is what a system call does to a path.
type Action uint8

// The actions. Those from Write on change the file.
const (
	Look    Action = iota // opens it to read, or asks about it
	List                  // reads a folder's names
	Execute               // runs it
	Write                 // changes its content or attributes, or creates it
	Create                // fails if it exists
	Remove
	Move // gives it, and all that is in it, another name
)

// An Access is one use of a path.
type Access struct {
	Path    string // absolute, but with its links and ".." as the process gave them
	Action  Action
	Follows bool // a link at the path's end stands for its target
}

// A Guard decides on system calls before the kernel does them. It returns 0 to let one go ahead.
type Guard interface {
	Access(Access) syscall.Errno
	// Connect is asked before the program at a path opens a socket of the internet.
	Connect(program string) syscall.Errno
	// Exit says that a process is ending, and how many bytes it has held at most.
	Exit(peak int64)
	// Blind says that a call went ahead unseen.
	Blind()
}

// Limits say what Landlock allows. The paths have no links.
type Limits struct {
	Readable []string // with all that is below them, but for Closed
	Closed   []string
	Writable []string
}
