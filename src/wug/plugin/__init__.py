"""The pytest plugin. Switch it on with `pytest_plugins = ["wug.plugin"]` in `conftest.py`, or with `-p wug.plugin`."""

pytest_plugins = [
    "wug.plugin.options",
    "wug.plugin.fixtures",
    "wug.plugin.collection",
    "wug.plugin.selection",
    "wug.plugin.recording",
    "wug.plugin.session",
]
