"""The stages and rounds of a tournament, as they stand."""
