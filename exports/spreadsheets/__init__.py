"""The records as CSV and XLSX."""
