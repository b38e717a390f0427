"""Browsing, replaying and watching games. A module named after each ruleset has its `STAGE`."""
