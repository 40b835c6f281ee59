"""Results as terminal text, Markdown, plots and Allure attachments."""
