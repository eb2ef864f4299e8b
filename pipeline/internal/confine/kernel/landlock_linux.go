//go:build amd64 || arm64

package kernel

import (
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	reading = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_EXECUTE
	writing = unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	// everything is all rights up to truncation. Those after it are not about files' content.
	everything = unix.LANDLOCK_ACCESS_FS_TRUNCATE<<1 - 1
)

// The versions of Landlock that brought what we use.
const (
	withRenaming   = 2 // before it, no file can move to another folder, which breaks compilers
	withTruncation = 3
	withSignals    = 6
)

// A Ruleset is [Limits] as the kernel has them.
type Ruleset struct {
	file    *os.File
	handled uint64
	closed  map[string]bool
	above   map[string]bool // the folders that hold something closed
}

// NewRuleset returns nil if the kernel has no Landlock.
func NewRuleset(limits Limits) *Ruleset {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 || version < withRenaming {
		return nil
	}
	attr := unix.LandlockRulesetAttr{Handled_access_fs: everything}
	if version < withTruncation {
		attr.Handled_access_fs &^= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if version >= withSignals {
		attr.Scoped = unix.LANDLOCK_SCOPE_SIGNAL
	}
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attr)), unsafe.Sizeof(attr), 0)
	if errno != 0 {
		return nil
	}

	r := &Ruleset{file: os.NewFile(fd, "ruleset"), handled: attr.Handled_access_fs, closed: map[string]bool{}, above: map[string]bool{}}
	for _, path := range limits.Closed {
		r.closed[path] = true
		for dir := filepath.Dir(path); !r.above[dir]; dir = filepath.Dir(dir) {
			r.above[dir] = true
		}
	}
	r.allow("/", unix.LANDLOCK_ACCESS_FS_READ_DIR)
	for _, path := range limits.Readable {
		r.allowReading(path)
	}
	for _, path := range limits.Writable {
		r.allow(path, everything)
	}
	return r
}

// allowReading goes around what is closed, since a rule can only allow, and does so for all below its path.
func (r *Ruleset) allowReading(path string) {
	switch {
	case r.closed[path]:
	case r.above[path]:
		entries, _ := os.ReadDir(path) // what we cannot list stays closed
		for _, entry := range entries {
			r.allowReading(filepath.Join(path, entry.Name()))
		}
	default:
		r.allow(path, reading)
	}
}

// allow leaves a path closed if it fails, as it does for one that is gone.
func (r *Ruleset) allow(path string, rights uint64) {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer unix.Close(fd)
	add := func(rights uint64) unix.Errno {
		rule := unix.LandlockPathBeneathAttr{Allowed_access: rights & r.handled, Parent_fd: int32(fd)}
		_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, r.file.Fd(), unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
		return errno
	}
	if add(rights) == unix.EINVAL { // it is a file, which has fewer rights
		add(rights & (reading | writing))
	}
}

// Close may be called on nil.
func (r *Ruleset) Close() {
	if r != nil {
		_ = r.file.Close()
	}
}
