"""What only the Silent has."""
