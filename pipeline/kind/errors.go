package kind

// Other is the error for a text that is not of the kind after all, or may not
// be. It says why, but never quotes the text: download caches keep login
// cookies beside the inputs.
type Other string

func (e Other) Error() string { return string(e) }

// A Limit is a bound on one job, by the name of the flag that sets it.
type Limit string

// The limits.
const (
	MaxMemory   Limit = "max-memory"
	MaxCells    Limit = "max-cells"
	MaxFileSize Limit = "max-file-size"
	MaxSweep    Limit = "max-sweep"
)

// A LimitError says that a job has met a limit. It is always reported.
type LimitError struct {
	Limit Limit
	Err   error
}

func (e *LimitError) Error() string { return e.Err.Error() + " (see --" + string(e.Limit) + ")" }
func (e *LimitError) Unwrap() error { return e.Err }
