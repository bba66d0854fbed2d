"""Talk at a table: text, ready phrases and voice notes. It reads the table, and never writes or locks it."""
