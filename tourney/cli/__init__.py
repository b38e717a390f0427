"""The command line: a thin face on the same functions that the app uses."""
