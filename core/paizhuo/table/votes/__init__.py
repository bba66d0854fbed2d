"""What a table's players decide together. A table with no proposal and no pause needs none of this."""
