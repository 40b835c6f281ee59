"""The slow checks against published findings. Run them with `make replicate`."""
