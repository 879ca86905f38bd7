"""The benchmarks behind `make bench`. README.md explains the method."""
