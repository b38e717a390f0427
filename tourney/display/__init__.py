"""Headings, tables, charts and commands to paste, for the command line, the app and reports."""
