// Goroutines whose stacks grow and move, and a recovered panic.
package main

import "fmt"

func depth(n int) int {
	if n == 0 {
		defer func() { recover() }()
		panic("expected")
	}
	return depth(n-1) + 1
}

func main() {
	results := make(chan int)
	for i := 0; i < 20; i++ {
		go func() { results <- depth(500) }()
	}
	total := 0
	for i := 0; i < 20; i++ {
		total += <-results
	}
	fmt.Println(total)
}
