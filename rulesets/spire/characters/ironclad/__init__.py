"""What only the Ironclad has."""
