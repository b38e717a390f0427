"""Headings, tables and charts, as the command line, the app and reports all take them."""
