"""`python -m actio`."""

from actio.cli import main

main()
