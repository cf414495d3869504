"""The ways in: command line, REPL, report and servers."""
