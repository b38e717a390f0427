"""The parts of making a plan: capped tables, comparisons, fields, and restoring a stored one."""
