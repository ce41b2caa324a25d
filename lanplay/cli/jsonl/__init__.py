"""The front end for programs: JSON lines on standard output, orders on standard input."""
