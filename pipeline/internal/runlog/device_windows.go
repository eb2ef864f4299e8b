package runlog

import (
	"os"
)

func openDevice(path string) (*os.File, error) { return os.OpenFile(path, os.O_WRONLY, 0) }

// lockSuffix names a file of its own: Windows keeps everyone else from a file that is locked.
const lockSuffix = ".lock"
