package sim

// avx2 is set at start-up where the assembly kernels are built in and can run.
var avx2 bool

// AVX2 reports whether the models use their assembly kernels. Otherwise they
// use pure Go twins, which give the same bits.
func AVX2() bool { return avx2 }
