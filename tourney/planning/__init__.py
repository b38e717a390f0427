"""The parts of making a plan: files, capped tables, comparisons, fields and resuming."""
