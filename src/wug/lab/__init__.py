"""Small networks trained on the spot, as subjects of study."""
