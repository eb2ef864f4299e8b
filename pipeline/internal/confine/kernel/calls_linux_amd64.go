package kernel

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_X86_64

// olderCalls are those that newer processors have only in their "at" form.
func olderCalls() map[uint32][]operand {
	return map[uint32][]operand{
		unix.SYS_OPEN:      {byPath(0, Look).withOpenFlags(1)},
		unix.SYS_STAT:      {byPath(0, Look)},
		unix.SYS_LSTAT:     {byPath(0, Look).ofLink()},
		unix.SYS_ACCESS:    {byPath(0, Look)},
		unix.SYS_READLINK:  {byPath(0, Look).ofLink()},
		unix.SYS_GETDENTS:  {byDescriptor(List)},
		unix.SYS_CREAT:     {byPath(0, Write)},
		unix.SYS_CHMOD:     {byPath(0, Write)},
		unix.SYS_CHOWN:     {byPath(0, Write)},
		unix.SYS_LCHOWN:    {byPath(0, Write).ofLink()},
		unix.SYS_UTIME:     {byPath(0, Write)},
		unix.SYS_UTIMES:    {byPath(0, Write)},
		unix.SYS_FUTIMESAT: {at(0, 1, Write)},
		unix.SYS_MKDIR:     {byPath(0, Create)},
		unix.SYS_MKNOD:     {byPath(0, Create)},
		unix.SYS_SYMLINK:   {byPath(1, Create)},
		unix.SYS_LINK:      {byPath(0, Move), byPath(1, Create)},
		unix.SYS_UNLINK:    {byPath(0, Remove)},
		unix.SYS_RMDIR:     {byPath(0, Remove)},
		unix.SYS_RENAME:    {byPath(0, Move), byPath(1, Move)},
	}
}
