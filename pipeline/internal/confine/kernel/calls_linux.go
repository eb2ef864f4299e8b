//go:build amd64 || arm64

package kernel

import (
	"maps"

	"golang.org/x/sys/unix"
)

// none stands for an argument that a call does not have.
const none = -1

// An operand says which arguments of a system call name a file.
type operand struct {
	dir     int // the descriptor that a relative path starts at; none for the working directory
	path    int // none if the descriptor is the file
	action  Action
	follows bool
	flags   int // AT_SYMLINK_NOFOLLOW and the like
	open    int // O_WRONLY and the like
}

func byPath(path int, action Action) operand { return at(none, path, action) }

func byDescriptor(action Action) operand { return at(0, none, action) }

func at(dir, path int, action Action) operand {
	return operand{dir: dir, path: path, action: action, follows: action <= Write, flags: none, open: none}
}

func (o operand) ofLink() operand {
	o.follows = false
	return o
}

func (o operand) withFlags(argument int) operand {
	o.flags = argument
	return o
}

func (o operand) withOpenFlags(argument int) operand {
	o.open = argument
	return o
}

// pathCalls are the system calls that name files, by their numbers.
func pathCalls() map[uint32][]operand {
	calls := map[uint32][]operand{
		unix.SYS_OPENAT:            {at(0, 1, Look).withOpenFlags(2)},
		unix.SYS_NEWFSTATAT:        {at(0, 1, Look).withFlags(3)},
		unix.SYS_STATX:             {at(0, 1, Look).withFlags(2)},
		unix.SYS_FACCESSAT:         {at(0, 1, Look)},
		unix.SYS_FACCESSAT2:        {at(0, 1, Look).withFlags(3)},
		unix.SYS_READLINKAT:        {at(0, 1, Look).ofLink()},
		unix.SYS_CHDIR:             {byPath(0, Look)},
		unix.SYS_STATFS:            {byPath(0, Look)},
		unix.SYS_GETXATTR:          {byPath(0, Look)},
		unix.SYS_LGETXATTR:         {byPath(0, Look).ofLink()},
		unix.SYS_LISTXATTR:         {byPath(0, Look)},
		unix.SYS_LLISTXATTR:        {byPath(0, Look).ofLink()},
		unix.SYS_INOTIFY_ADD_WATCH: {byPath(1, Look)},
		unix.SYS_GETDENTS64:        {byDescriptor(List)},
		unix.SYS_EXECVE:            {byPath(0, Execute)},
		unix.SYS_EXECVEAT:          {at(0, 1, Execute).withFlags(4)},
		unix.SYS_TRUNCATE:          {byPath(0, Write)},
		unix.SYS_FCHMOD:            {byDescriptor(Write)},
		unix.SYS_FCHMODAT:          {at(0, 1, Write)},
		unix.SYS_FCHMODAT2:         {at(0, 1, Write).withFlags(3)},
		unix.SYS_FCHOWN:            {byDescriptor(Write)},
		unix.SYS_FCHOWNAT:          {at(0, 1, Write).withFlags(4)},
		unix.SYS_UTIMENSAT:         {at(0, 1, Write).withFlags(3)},
		unix.SYS_SETXATTR:          {byPath(0, Write)},
		unix.SYS_LSETXATTR:         {byPath(0, Write).ofLink()},
		unix.SYS_FSETXATTR:         {byDescriptor(Write)},
		unix.SYS_REMOVEXATTR:       {byPath(0, Write)},
		unix.SYS_LREMOVEXATTR:      {byPath(0, Write).ofLink()},
		unix.SYS_FREMOVEXATTR:      {byDescriptor(Write)},
		unix.SYS_MKDIRAT:           {at(0, 1, Create)},
		unix.SYS_MKNODAT:           {at(0, 1, Create)},
		unix.SYS_SYMLINKAT:         {at(1, 2, Create)},
		unix.SYS_LINKAT:            {at(0, 1, Move), at(2, 3, Create)}, // the file can be changed by its new name
		unix.SYS_UNLINKAT:          {at(0, 1, Remove)},
		unix.SYS_RENAMEAT:          {at(0, 1, Move), at(2, 3, Move)},
		unix.SYS_RENAMEAT2:         {at(0, 1, Move), at(2, 3, Move)},
	}
	maps.Copy(calls, olderCalls())
	return calls
}

// missingCalls reach files in ways that the guard cannot follow. Programs do without them, as on an older kernel.
var missingCalls = []uint32{unix.SYS_IO_URING_SETUP, unix.SYS_OPENAT2}

// access is what a call with these arguments does, less its path.
func (o *operand) access(args *[6]uint64) Access {
	a := Access{Action: o.action, Follows: o.follows}
	if o.flags != none && args[o.flags]&unix.AT_SYMLINK_NOFOLLOW != 0 {
		a.Follows = false
	}
	if o.open == none {
		return a
	}
	const exclusive = unix.O_CREAT | unix.O_EXCL
	flags := args[o.open]
	switch {
	case flags&exclusive == exclusive:
		return Access{Action: Create}
	case flags&(unix.O_ACCMODE|unix.O_CREAT|unix.O_TRUNC) != 0:
		a.Action = Write
	}
	a.Follows = flags&unix.O_NOFOLLOW == 0
	return a
}
