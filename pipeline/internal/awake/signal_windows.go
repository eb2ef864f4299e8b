package awake

// HandleSuspension has nothing to do, since a console cannot suspend a program.
func HandleSuspension() {}
