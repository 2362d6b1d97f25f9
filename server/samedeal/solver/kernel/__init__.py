"""The searches: typed Python that mypyc compiles, and that gives the same answers interpreted.

Interpreted integers do not wrap, so every value here stays below 2**63 or is masked straight away.
It imports nothing else of ours, so only a change in this folder calls for a new build.
docs/solver.md argues why each shortcut is sound.
"""
