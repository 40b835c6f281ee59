"""The perturbations that wug ships. Each module registers its own with `@perturbation`."""
