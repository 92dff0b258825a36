"""Cassino for other people's tools. Import the module that you need.

``actions`` and ``observations`` put moves and views into numbers, and need no extra.
``gymnasium``, ``pettingzoo`` and ``openspiel`` are built on those two, and each needs the extra of
its name.
"""

__all__: list[str] = []
