// Package command is the way in to what the commands of batch do besides solving: checking solvers, comparing, playing,
// generating inputs and keeping logs. It is for package cli, and may change in any release.
package command

import (
	"github.com/puzzlebatch/batch/pipeline/internal/awake"
	"github.com/puzzlebatch/batch/pipeline/internal/check"
	"github.com/puzzlebatch/batch/pipeline/internal/check/roster"
	"github.com/puzzlebatch/batch/pipeline/internal/compare"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/nightly"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/internal/play"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
)

//nolint:revive // their packages describe them, and the functions below
type (
	CheckOptions   = check.Options
	CompareOptions = compare.Options
	NightlyOptions = nightly.Options
	Report         = compare.Report
	Log            = runlog.Output
)

// What to do with a log that exists, and how long a solver may take.
const (
	CreateLog    = runlog.Create
	OverwriteLog = runlog.Overwrite
	ResumeLog    = runlog.Resume

	DefaultTimeout = check.DefaultTimeout
	SolversFile    = roster.UsualFile
)

// The functions.
var (
	Check    = check.Write
	Watch    = check.Watch
	Discover = roster.Discover
	Nightly  = nightly.Run
	Play     = play.Serve

	Compare        = compare.Open
	ReportSections = compare.Sections
	ReportFailures = compare.Failures
	ReportFormats  = output.Formats
	HasSections    = output.HasSections

	OpenLog      = runlog.Open
	IsLog        = runlog.IsLog
	ErrLogExists = runlog.ErrExists

	HandleSuspension = awake.HandleSuspension

	Printable = escape.Terminal
)
