// Package sim is the engine that every grid model runs on. It cuts the rows of
// a generation into bands, has long-lived goroutines compute one band each,
// and joins them at a barrier before the next generation starts.
//
// The models are the packages below this one. Their results never depend on the
// number of bands.
package sim
