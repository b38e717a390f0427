"""What only the Defect has."""
