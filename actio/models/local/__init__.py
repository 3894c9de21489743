"""A language model run in this process. Importing the package itself loads no torch."""
