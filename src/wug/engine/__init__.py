"""Running networks fast: planning without tensors, running with them, and the score cache."""
