"""What a model can do, and one adapter for each family."""
