"""Text in, text out, and no model."""
