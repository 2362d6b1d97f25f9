"""A load generator for `samedeal bench`, light enough that the server is what gets measured."""
