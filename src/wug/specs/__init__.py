"""YAML, templates and case files, compiled to tests."""
