"""The first state of a deal: dealt, or composed by hand."""
