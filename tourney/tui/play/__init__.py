"""What the play screen of any ruleset stands on."""
