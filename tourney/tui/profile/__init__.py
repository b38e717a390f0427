"""A person's own pages: their name, their profile and their history."""
