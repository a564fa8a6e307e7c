"""The results as files: text, tables, pictures, data and code."""
