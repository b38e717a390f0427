"""The screens around the table. `tourney.tui.places` lists those that Home leads to."""
