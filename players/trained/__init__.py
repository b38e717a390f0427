"""Networks that we train: their files, and playing them with NumPy alone."""
