"""The one way to a network's hidden states, attention and gradients."""
