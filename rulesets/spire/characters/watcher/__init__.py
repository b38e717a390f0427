"""What only the Watcher has."""
