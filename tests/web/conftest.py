collect_ignore = ["chromium"]
"""Those tests are slow, and run only when their folder is named."""
