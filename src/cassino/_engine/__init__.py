"""The library's functions, and the states and views that they work on.

They read their arguments and compose the chapters of `_rules`, and state no rule themselves.
"""
