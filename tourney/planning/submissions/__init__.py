"""A folder of other people's bots, as entrants and rejections. `entering` is the way in."""
