"""What model calls cost: estimated beforehand, held to limits, stored and summed."""
