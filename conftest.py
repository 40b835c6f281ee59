pytest_plugins = ["wug.plugin"]
