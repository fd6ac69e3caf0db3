// Stacks that the runtime moves: one that grows, and many that the collector shrinks while they wait.
package main

import (
	"os"
	"runtime"
	"strconv"
)

var sink int

func descend(n int) int {
	if n == 0 {
		return 0
	}
	return descend(n-1) + 1
}

//go:noinline
func spin(rounds int) {
	for i := 0; i < rounds; i++ {
		sink += i
	}
}

//go:noinline
func growThenSpin(depth int) {
	sink = descend(depth)
	spin(1000000)
}

//go:noinline
func waitThenSpin(ready chan int, start chan int) {
	ready <- descend(2000)
	<-start
	spin(10000)
}

func main() {
	depth, _ := strconv.Atoi(os.Args[1])
	growThenSpin(depth)
	ready, start := make(chan int), make(chan int)
	for i := 0; i < 100; i++ {
		go func() { waitThenSpin(ready, start); ready <- 0 }()
		<-ready
		if i%10 == 9 {
			runtime.GC()
		}
	}
	close(start)
	for i := 0; i < 100; i++ {
		<-ready
	}
}
