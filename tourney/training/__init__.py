"""Train our own checkpoints. Only the modules that learn import PyTorch; those that play do not."""
