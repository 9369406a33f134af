"""Commands for working on the project. The Makefile calls them."""
