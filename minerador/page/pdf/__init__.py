"""A PDF as HTML, so that the code that reads pages reads price lists too."""
