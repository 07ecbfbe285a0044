"""The workbench in the browser, and its JSON API."""
