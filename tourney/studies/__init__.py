"""Published studies, each replayed as ordinary stored tournaments and reported beside its paper."""
