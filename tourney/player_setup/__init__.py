"""A user's own players: their files, the list of them, fetching and trying them."""
