"""Tables as users keep them: CSV, XLSX and JSON Lines, in and out."""
