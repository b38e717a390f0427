"""Following, pausing and cancelling a tournament from outside the process that plays it."""
