"""The monsters, by act. Each has moves made of `deeds`, and a `selection` that picks among them."""
