"""Users' files as plain data, with the line of each part: YAML, tables and JSON."""
