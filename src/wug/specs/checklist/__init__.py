"""Suites that CheckList saved: read as data, and translated into specs."""
