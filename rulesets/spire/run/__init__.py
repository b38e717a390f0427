"""A run outside its fights: the map, the rooms and their rewards."""
