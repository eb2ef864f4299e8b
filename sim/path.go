package sim

// PureGo is the [Path] without assembly.
const PureGo = "purego"

// path is changed at start-up where the assembly kernels are built in and can run.
var path = PureGo

// Path names the kernels in use: "avx2", "neon" or [PureGo]. All give the same bits.
func Path() string { return path }

// AVX2 reports whether the [Path] is "avx2".
func AVX2() bool { return path == "avx2" }
